apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: planward
resources:
  - namespace.yaml
  - server.yaml
  - ingress.yaml
  - postgres.yaml # leave it out for a managed database
images:
  # No image is published. Build the Dockerfile, push it, and name it here.
  - name: planward-server
    newName: registry.example.com/planward-server
    newTag: v1.0.0
