apiVersion: v2
name: addon
version: 1.4.0
