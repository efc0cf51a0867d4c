echo "enrolling $CLUSTER"
