apiVersion: v2
name: demo
version: 0.4.0
