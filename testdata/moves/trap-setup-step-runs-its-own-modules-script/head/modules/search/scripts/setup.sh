echo "searchctl index create products --shards 3"
