apiVersion: v1
kind: Service
metadata:
  name: kube-blindspot
  namespace: monitoring
  labels:
    app.kubernetes.io/name: kube-blindspot
spec:
  type: ClusterIP
  selector:
    app.kubernetes.io/name: kube-blindspot
  ports:
    - name: metrics
      port: 9853
      targetPort: metrics
