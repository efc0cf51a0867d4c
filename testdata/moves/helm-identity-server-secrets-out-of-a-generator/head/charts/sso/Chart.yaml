apiVersion: v2
name: sso
version: 1.5.0
