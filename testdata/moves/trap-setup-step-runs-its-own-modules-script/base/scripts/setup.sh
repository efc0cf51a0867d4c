echo "rabbitmqadmin declare queue name=orders durable=true"
