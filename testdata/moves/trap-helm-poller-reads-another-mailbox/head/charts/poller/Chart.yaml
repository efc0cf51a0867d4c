apiVersion: v2
name: poller
version: 1.0.0
