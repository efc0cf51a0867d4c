apiVersion: v2
name: app
version: 0.9.2
