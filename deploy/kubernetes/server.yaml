apiVersion: apps/v1
kind: Deployment
metadata:
  name: planward
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/name: planward}
  template:
    metadata:
      labels: {app.kubernetes.io/name: planward}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # their variables would start like the server's own
      terminationGracePeriodSeconds: 40 # longer than the pause and PLANWARD_DRAIN_TIMEOUT
      securityContext:
        runAsNonRoot: true
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: planward}
      containers:
        - name: planward
          image: planward-server
          ports:
            - {name: http, containerPort: 8080}
          env:
            - name: PLANWARD_DATABASE_URL
              value: postgres://planward@planward-postgres/planward?sslmode=disable
            - name: PGPASSWORD
              valueFrom:
                secretKeyRef: {name: planward-postgres, key: password}
            - name: PLANWARD_CREDENTIALS_FILE
              value: /etc/planward/planward-app.json
          startupProbe: # migrations run before the server listens
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          lifecycle:
            preStop:
              sleep: {seconds: 5} # until the ingress has stopped sending webhooks here
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 1536Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: app, mountPath: /etc/planward, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: app
          secret: {secretName: planward-app, defaultMode: 288} # 0440
        - name: tmp
          emptyDir: {sizeLimit: 8Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: planward
spec:
  selector: {app.kubernetes.io/name: planward}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: planward
spec:
  minAvailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: planward}
