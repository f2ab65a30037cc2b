{{- with .Values.autoscaler }}
{{- if .enabled }}
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: {{ $.Release.Name | quote }}
  labels: {{- include "tactus.labels" $ | nindent 4 }}
spec:
  fleetName: {{ $.Release.Name | quote }}
  policy:
    type: Counter
    counter:
      key: rooms
      bufferSize: {{ toJson .spareRooms }}
      minCapacity: {{ int .minRooms }}
      maxCapacity: {{ int .maxRooms }}
  sync:
    type: FixedInterval
    fixedInterval: {seconds: {{ int .seconds }}}
{{- end }}
{{- end }}
