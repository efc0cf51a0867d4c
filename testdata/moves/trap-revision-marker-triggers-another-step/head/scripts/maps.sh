echo "mapctl $*"
