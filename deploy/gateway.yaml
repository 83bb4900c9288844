# :parse and /model/parse, in front of the servers of kubernetes.yaml.
# Build gateway.Dockerfile, push it, put its name below, and run: kubectl apply -f deploy/gateway.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: zoo-gateway
spec:
  replicas: 2
  selector:
    matchLabels: &labels
      app: zoo-gateway
  template:
    metadata:
      labels: *labels
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8502"
        prometheus.io/path: /monitoring/prometheus/metrics
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 45 # the pause below, and --drain_seconds
      containers:
        - name: gateway
          image: zoo-gateway
          args: ["--upstream=zoo-serving:8500", --host=0.0.0.0, --rest_api_port=8502]
          ports:
            - { name: http, containerPort: 8502 }
          readinessProbe:
            httpGet: { path: /openapi.json, port: http }
          lifecycle:
            preStop: # keep answering until the Service has dropped the pod
              exec:
                command: [sleep, "10"]
          resources:
            requests: { cpu: 500m, memory: 512Mi }
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: zoo-gateway
spec:
  selector:
    app: zoo-gateway
  ports:
    - { name: http, port: 8502 }
