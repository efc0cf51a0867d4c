apiVersion: v2
name: photos
version: 1.4.0
