# Apply it through kustomization.yaml, which makes the ConfigMap.
# The claim "zoo-models" is yours: a shared volume that holds a repository written with --served-at /models.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: zoo-serving
spec:
  replicas: 2
  selector:
    matchLabels: &labels
      app: zoo-serving
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  template:
    metadata:
      labels: *labels
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8501"
        prometheus.io/path: /monitoring/prometheus/metrics
    spec:
      automountServiceAccountToken: false
      shareProcessNamespace: true # as PID 1, the server would ignore SIGTERM
      containers:
        - name: serving
          image: tensorflow/serving:2.21.0
          command: [tensorflow_model_server]
          args:
            - --port=8500
            - --rest_api_port=8501
            - --model_config_file=/models/models.config
            - --model_config_file_poll_wait_seconds=5
            - --allow_version_labels_for_unavailable_models=true
            - --enable_batching=true
            - --batching_parameters_file=/config/batching.config
            - --monitoring_config_file=/config/monitoring.config
            - --enable_grpc_healthcheck_service=true
            - --tensorflow_intra_op_parallelism=2
            - --tensorflow_inter_op_parallelism=2
          ports:
            - { name: grpc, containerPort: 8500 }
            - { name: rest, containerPort: 8501 }
          # The port opens only when the models have loaded.
          startupProbe:
            grpc: &health { port: 8500, service: PredictionService }
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            grpc: *health
          livenessProbe:
            grpc: *health
            timeoutSeconds: 5
          lifecycle:
            preStop: # keep answering until clients have seen that the pod is leaving
              exec:
                command: [sleep, "10"]
          resources:
            # For one model with two labels: up to six loaded versions, one that is loading, and the runs.
            requests: { cpu: "2", memory: 6Gi }
          securityContext:
            runAsNonRoot: true
            runAsUser: 65534
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: models, mountPath: /models, readOnly: true }
            - { name: config, mountPath: /config, readOnly: true }
      volumes:
        - name: models
          persistentVolumeClaim: { claimName: zoo-models, readOnly: true }
        - name: config
          configMap: { name: zoo-serving-config }
---
# Headless: the name resolves to every replica, so that a gRPC client can spread its calls over them.
apiVersion: v1
kind: Service
metadata:
  name: zoo-serving
spec:
  clusterIP: None
  selector:
    app: zoo-serving
  ports:
    - { name: grpc, port: 8500 }
    - { name: rest, port: 8501 }
