apiVersion: v2
name: postgresql
version: 16.2.0
