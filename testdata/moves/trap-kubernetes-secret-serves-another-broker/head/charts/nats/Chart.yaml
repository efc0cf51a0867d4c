{apiVersion: v2, name: nats, version: 1.0.0}
