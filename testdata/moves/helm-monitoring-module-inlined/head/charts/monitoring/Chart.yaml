apiVersion: v2
name: monitoring
version: 2.1.0
