#!/bin/sh
echo "applying $1 to $TARGET"
