echo "dbctl $1 --database $DATABASE"
