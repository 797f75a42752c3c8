{{- $values := .Values.dashboard }}
{{- $operator := $values.grafanaOperator }}
{{- if or $values.enabled $operator.enabled }}
{{- $name := printf "%s-dashboard" (include "blindspot.fullname" .) }}
{{- $settings := include "blindspot.alertSettings" . | fromYaml }}
{{- $links := dict "exporter" $settings.exporterUrl "runbooks" $settings.runbookUrl }}
{{- $dashboard := .Files.Get "files/dashboard.json" | fromJson }}
{{- range $dashboard.templating.list }}
{{- if hasKey $links .name }}{{ $_ := set . "query" (get $links .name) }}{{ end }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "blindspot.metadata" (dict
    "root" .
    "name" $name
    "of" $values
    "labels" ($operator.enabled | ternary (dict) (dict $values.label $values.labelValue))
    "annotations" (include "blindspot.noSubstitution" . | fromYaml)
  ) | nindent 2 }}
data:
  kube-blindspot.json: |
    {{- toPrettyJson $dashboard | nindent 4 }}
{{- if $operator.enabled }}
{{- if not $operator.instanceSelector }}
{{- fail "set dashboard.grafanaOperator.instanceSelector to the labels of your Grafana" }}
{{- end }}
---
apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata:
  {{- include "blindspot.metadata" (dict "root" . "of" $values) | nindent 2 }}
spec:
  instanceSelector:
    {{- toYaml $operator.instanceSelector | nindent 4 }}
  allowCrossNamespaceImport: {{ $operator.allowCrossNamespaceImport }}
  {{- with $operator.folder }}
  folder: {{ quote . }}
  {{- end }}
  configMapRef:
    name: {{ quote $name }}
    key: kube-blindspot.json
{{- end }}
{{- end }}
