{apiVersion: v2, name: keda, version: 1.0.0}
