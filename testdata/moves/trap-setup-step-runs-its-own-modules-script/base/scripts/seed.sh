echo "catalogctl seed --catalog $1"
