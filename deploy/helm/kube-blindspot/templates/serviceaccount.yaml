{{- if .Values.serviceAccount.create }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "blindspot.metadata" (dict "root" . "name" (include "blindspot.serviceAccount" .) "of" .Values.serviceAccount) | nindent 2 }}
automountServiceAccountToken: false
{{- end }}
