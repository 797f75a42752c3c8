{{/* The exporter's rules for `config` that a schema cannot state, or only with a poor message. */}}
{{- define "blindspot.validate" -}}
{{- $config := .Values.config | default dict }}

{{- range $path, $limits := dict
  "api.watchTimeout" (dict "least" "2s")
  "api.relistInterval" (dict "least" "2s")
  "api.requestTimeout" (dict "least" "1ms")
  "api.discoveryInterval" (dict "least" "1ms" "most" "30s")
  "checks.kyverno.scanInterval" (dict "least" "1ms")
  "checks.leases.window" (dict "least" "1m" "most" "7d")
  "checks.webhooks.window" (dict "least" "1m" "most" "7d")
}}
{{- $value := $config }}
{{- range splitList "." $path }}{{ $value = index ($value | default dict) . }}{{ end }}
{{- if not (kindIs "invalid" $value) }}
{{- $given := include "blindspot.milliseconds" $value | int64 }}
{{- range $side, $limit := $limits }}
{{- $bound := include "blindspot.milliseconds" $limit | int64 }}
{{- if eq $side "least" | ternary (lt $given $bound) (gt $given $bound) }}
{{- fail (printf "config.%s must be at %s %s" $path $side $limit) }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}

{{- range $position, $rule := $config.ignore }}
{{- if not (omit $rule "reason") }}
{{- fail (printf "config.ignore[%d]: an empty rule would ignore every finding" $position) }}
{{- end }}
{{- end }}

{{- range ($config.autoscaling | default dict).pools }}
{{- if not (or .nodeLabels .nodeNames) }}
{{- fail (printf "config.autoscaling.pools: %s needs nodeLabels or nodeNames" .name) }}
{{- end }}
{{- if and (not (kindIs "invalid" .maxSize)) (gt (int64 .minSize) (int64 .maxSize)) }}
{{- fail (printf "config.autoscaling.pools: the minSize of %s is above its maxSize" .name) }}
{{- end }}
{{- end }}

{{- with $config.alertmanager }}
{{- if and .bearerTokenFile .username }}
{{- fail "config.alertmanager: give bearerTokenFile or username, not both" }}
{{- else if ne (empty .username) (empty .passwordFile) }}
{{- fail "config.alertmanager: username and passwordFile go together" }}
{{- else if ne (empty .certFile) (empty .keyFile) }}
{{- fail "config.alertmanager: certFile and keyFile go together" }}
{{- end }}
{{- end }}

{{- /* regexMatch is false for a broken pattern, and otherwise the `|` makes it true. */}}
{{- with ($config.alerts | default dict).job }}
{{- if not (regexMatch (print "|" .) "") }}{{ fail "config.alerts.job is not a regular expression" }}{{ end }}
{{- end }}
{{- end }}
