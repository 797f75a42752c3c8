apiVersion: v1
kind: Service
metadata:
  {{- include "blindspot.metadata" (dict "root" . "of" .Values.service) | nindent 2 }}
spec:
  type: {{ .Values.service.type }}
  {{- with .Values.service.ipFamilyPolicy }}
  ipFamilyPolicy: {{ . }}
  {{- end }}
  selector:
    {{- include "blindspot.selector" . | nindent 4 }}
  ports:
    - name: metrics
      port: {{ .Values.service.port }}
      targetPort: metrics
