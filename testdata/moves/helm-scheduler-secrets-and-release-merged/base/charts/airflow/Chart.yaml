apiVersion: v2
name: airflow
version: 1.15.0
