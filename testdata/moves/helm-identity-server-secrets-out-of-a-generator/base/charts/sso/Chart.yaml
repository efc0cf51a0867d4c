apiVersion: v2
name: sso
version: 1.4.0
