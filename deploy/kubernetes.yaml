# Push the image to your own registry, and put its name under `image`.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: segmenter
spec:
  selector:
    matchLabels: {app: segmenter}
  template:
    metadata:
      labels: {app: segmenter}
    spec:
      automountServiceAccountToken: false
      # Otherwise the Service would set SEGMENTER_PORT to a URL.
      enableServiceLinks: false
      # Long enough for a request that waits on a language model.
      terminationGracePeriodSeconds: 240
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: segmenter
          image: segmenter:0.3.0
          ports:
            - {name: http, containerPort: 8000}
          env:
            - name: SEGMENTER_API_KEY
              valueFrom:
                secretKeyRef: {name: segmenter, key: api-key, optional: true}
            # For titles from a language model, also set SEGMENTER_LLM_URL and SEGMENTER_LLM_MODEL.
            - name: SEGMENTER_LLM_KEY
              valueFrom:
                secretKeyRef: {name: segmenter, key: llm-key, optional: true}
          resources:
            requests: {cpu: "1", memory: 256Mi}
            limits: {memory: 1536Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          startupProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 2
            failureThreshold: 30
          readinessProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # Keep serving until the Service has stopped sending requests here.
            preStop:
              exec: {command: [sleep, "5"]}
---
apiVersion: v1
kind: Service
metadata:
  name: segmenter
spec:
  selector: {app: segmenter}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: segmenter
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: segmenter}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
