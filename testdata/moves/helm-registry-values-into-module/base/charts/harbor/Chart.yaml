apiVersion: v2
name: harbor
version: 1.16.0
