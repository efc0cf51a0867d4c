apiVersion: v2
name: mattermost
version: 1.0.0
