apiVersion: v2
name: mariadb
version: 11.4.0
