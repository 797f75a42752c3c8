{{- $monitor := .Values.serviceMonitor }}
{{- if $monitor.enabled }}
{{- $namespace := include "blindspot.namespace" . }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "blindspot.metadata" (dict "root" . "of" $monitor "labels" (include "blindspot.releaseLabel" . | fromYaml)) | nindent 2 }}
spec:
  jobLabel: app.kubernetes.io/name
  namespaceSelector:
    matchNames: [{{ quote $namespace }}]
  selector:
    matchLabels:
      {{- include "blindspot.selector" . | nindent 6 }}
  {{- with $monitor.sampleLimit }}
  sampleLimit: {{ int . }}
  {{- end }}
  endpoints:
    - port: metrics
      # `namespace` is the affected object's. Without this, Prometheus puts the exporter's there.
      honorLabels: true
      scheme: {{ $monitor.scheme | default (.Values.tls.secretName | empty | ternary "http" "https") }}
      {{- range $field, $value := pick $monitor "interval" "scrapeTimeout" "tlsConfig" "relabelings" "metricRelabelings" }}
      {{- if $value }}
      {{- toYaml (dict $field $value) | nindent 6 }}
      {{- end }}
      {{- end }}
      {{- if and .Values.tls.secretName (not $monitor.tlsConfig) }}
      tlsConfig:
        serverName: {{ include "blindspot.fullname" . }}.{{ $namespace }}.svc
        ca:
          secret: {name: {{ quote .Values.tls.secretName }}, key: ca.crt}
      {{- end }}
      {{- with .Values.bearerToken.secretName }}
      authorization:
        credentials: {name: {{ quote . }}, key: {{ quote $.Values.bearerToken.key }}}
      {{- end }}
{{- end }}
