# One PostgreSQL instance, without failover, that only the server can reach.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: planward-postgres
spec:
  serviceName: planward-postgres
  selector:
    matchLabels: {app.kubernetes.io/name: planward-postgres}
  template:
    metadata:
      labels: {app.kubernetes.io/name: planward-postgres}
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: postgres
          image: postgres:17
          ports:
            - {name: postgres, containerPort: 5432}
          env:
            - {name: POSTGRES_USER, value: planward}
            - {name: PGDATA, value: /var/lib/postgresql/data/pgdata}
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: {name: planward-postgres, key: password}
          readinessProbe:
            exec:
              command: [pg_isready, --host=127.0.0.1, --username=planward]
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql/data}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 5Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: planward-postgres
spec:
  selector: {app.kubernetes.io/name: planward-postgres}
  ports:
    - {name: postgres, port: 5432, targetPort: postgres}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: planward-postgres
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: planward-postgres}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: planward}
      ports:
        - port: postgres
