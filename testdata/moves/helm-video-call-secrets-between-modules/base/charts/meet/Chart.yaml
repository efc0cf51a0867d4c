apiVersion: v2
name: meet
version: 1.4.0
