{{- define "tactus.labels" -}}
app.kubernetes.io/name: tactus
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* The server's --config. The fleet relies on these, so `settings` may change none but the addresses, as for IPv6. */}}
{{- define "tactus.settings" -}}
{{- $own := dict "bind" "0.0.0.0" "port" 7777 "web_port" 7778 "api_bind" "0.0.0.0" "api_port" 7779
      "agones" true "agones_when_empty" .Values.whenEmpty "agones_wait" (mul .Values.waitSeconds 1000)
      "drain_timeout" (mul .Values.drainSeconds 1000) "max_rooms" (int .Values.rooms) "no_default_room" true }}
{{- if .Values.replays.enabled }}{{ $_ := set $own "record" "/replays" }}{{ end }}
{{- if .Values.scene }}{{ $_ := set $own "scene" "/etc/tactus/scene.json" }}{{ end }}
{{- $files := dict
      "backendKey" (dict "backend_key_file" "/key")
      "tokenKeys" (dict "token_keys" "")
      "playerKey" (dict "key_file" "/key")
      "identity" (dict "identity" "/key")
      "signingKey" (dict "signing_key" "/key")
      "tls" (dict "tls_certificate" "/tls.crt" "tls_key" "/tls.key") }}
{{- range $purpose, $secret := .Values.secrets }}
{{- if $secret }}
{{- range $setting, $file := get $files $purpose }}
{{- $_ := set $own $setting (printf "/secrets/%s%s" (kebabcase $purpose) $file) }}
{{- end }}
{{- end }}
{{- end }}
{{- range $setting, $value := .Values.settings }}
{{- if and (hasKey $own $setting) (ne $setting "bind") (ne $setting "api_bind") }}
{{- fail (printf "settings.%s is set by the chart; see its other values" $setting) }}
{{- end }}
{{- end }}
{{- mergeOverwrite (dict "log_format" "json" "no_viewer" (not .Values.settings.viewer)) $own .Values.settings | toPrettyJson }}
{{- end }}
