apiVersion: v2
name: tracker
version: 4.2.0
