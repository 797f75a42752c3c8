{{- if .Values.prometheusRule.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "blindspot.metadata" (dict
    "root" .
    "of" .Values.prometheusRule
    "labels" (include "blindspot.releaseLabel" . | fromYaml)
    "annotations" (include "blindspot.noSubstitution" . | fromYaml)
  ) | nindent 2 }}
spec:
  groups:
    {{- include "blindspot.ruleGroup" . | nindent 4 }}
{{- end }}
