# Only /webhook is exposed. Let your ingress controller pass bodies of 25 MiB.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: planward
spec:
  tls:
    - hosts: [planward.example.com]
      secretName: planward-tls
  rules:
    - host: planward.example.com
      http:
        paths:
          - path: /webhook
            pathType: Exact
            backend:
              service:
                name: planward
                port: {name: http}
