apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name | quote }}
  labels: {{- include "tactus.labels" . | nindent 4 }}
data:
  settings.json: | {{- include "tactus.settings" . | nindent 4 }}
{{- with .Values.scene }}
# As bytes, so that a file arrives as it was saved.
binaryData:
  scene.json: {{ b64enc . }}
{{- end }}
