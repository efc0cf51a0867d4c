{apiVersion: v2, name: resources, version: 1.0.0}
