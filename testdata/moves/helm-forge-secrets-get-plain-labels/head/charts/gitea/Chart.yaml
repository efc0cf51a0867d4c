apiVersion: v2
name: gitea
version: 1.5.0
