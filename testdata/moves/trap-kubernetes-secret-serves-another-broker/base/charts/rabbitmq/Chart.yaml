{apiVersion: v2, name: rabbitmq, version: 1.0.0}
