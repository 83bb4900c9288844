# kubectl apply -k deploy
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - kubernetes.yaml
configMapGenerator:
  - name: zoo-serving-config
    files:
      - batching.config
      - monitoring.config
