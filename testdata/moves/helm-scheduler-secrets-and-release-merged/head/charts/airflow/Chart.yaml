apiVersion: v2
name: airflow
version: 1.16.0
