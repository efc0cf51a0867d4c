#!/bin/sh
# Stands in for the copy to the appliance.
echo "would copy $1 to $2"
