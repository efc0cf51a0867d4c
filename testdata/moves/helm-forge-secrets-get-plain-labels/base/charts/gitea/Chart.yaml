apiVersion: v2
name: gitea
version: 1.4.0
