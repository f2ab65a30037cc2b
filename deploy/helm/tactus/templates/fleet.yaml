apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: {{ .Release.Name | quote }}
  labels: {{- include "tactus.labels" . | nindent 4 }}
spec:
  {{- /* Left out under the autoscaler, so that an upgrade does not undo its work. */}}
  {{- if not .Values.autoscaler.enabled }}
  replicas: {{ int .Values.replicas }}
  {{- end }}
  scheduling: {{ .Values.scheduling }}
  # After an upgrade, the example allocation passes over old servers, so that they empty.
  allocationOverflow:
    labels:
      tactus/takes-rooms: "false"
  template:
    metadata:
      labels:
        {{- include "tactus.labels" . | nindent 8 }}
        tactus/takes-rooms: "true"
    spec:
      ports:
        - {name: udp, portPolicy: Dynamic, protocol: UDP, containerPort: 7777}
        - {name: web, portPolicy: Dynamic, protocol: TCP, containerPort: 7778}
        # These two are not opened on the node: backends use the pod's address.
        - {name: tcp, portPolicy: None, protocol: TCP, containerPort: 7777}
        - {name: api, portPolicy: None, protocol: TCP, containerPort: 7779}
      health: {initialDelaySeconds: 10, periodSeconds: 5, failureThreshold: 3}
      counters:
        rooms: {count: 0, capacity: {{ int .Values.rooms }}}
      template:
        metadata:
          labels: {{- include "tactus.labels" . | nindent 12 }}
          annotations:
            # Settings are read at the start, so a change must replace the servers.
            tactus/settings: {{ print (include "tactus.settings" .) .Values.scene | sha256sum | quote }}
            {{- with .Values.podAnnotations }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
        spec:
          terminationGracePeriodSeconds: {{ add .Values.drainSeconds 30 }}
          enableServiceLinks: false
          securityContext:
            fsGroup: 10001
            fsGroupChangePolicy: OnRootMismatch
            seccompProfile: {type: RuntimeDefault}
          {{- range $key, $value := dict "imagePullSecrets" .Values.image.pullSecrets "nodeSelector" .Values.nodeSelector
                "tolerations" .Values.tolerations "affinity" .Values.affinity }}
          {{- with $value }}
          {{ $key }}: {{- toYaml . | nindent 12 }}
          {{- end }}
          {{- end }}
          containers:
            - name: tactus
              image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
              imagePullPolicy: {{ .Values.image.pullPolicy }}
              command: [tactus, serve, --config, /etc/tactus/settings.json]
              env:
                - name: POD_NAME
                  valueFrom: {fieldRef: {fieldPath: metadata.name}}
              resources: {{- toYaml .Values.resources | nindent 16 }}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: settings, mountPath: /etc/tactus, readOnly: true}
                {{- if .Values.replays.enabled }}
                - {name: replays, mountPath: /replays, subPathExpr: $(POD_NAME)}
                {{- end }}
                {{- /* Whole folders: Kubernetes never renews a file that is mounted by subPath. */}}
                {{- range $purpose, $secret := .Values.secrets }}
                {{- if $secret }}
                - {name: {{ kebabcase $purpose }}, mountPath: /secrets/{{ kebabcase $purpose }}, readOnly: true}
                {{- end }}
                {{- end }}
          volumes:
            - name: settings
              configMap: {name: {{ .Release.Name | quote }}}
            {{- if .Values.replays.enabled }}
            - name: replays
              {{- .Values.replays.volume | default (dict "emptyDir" dict) | toYaml | nindent 14 }}
            {{- end }}
            {{- range $purpose, $secret := .Values.secrets }}
            {{- if $secret }}
            - name: {{ kebabcase $purpose }}
              secret: {secretName: {{ quote $secret }}, defaultMode: 288} # 0440
            {{- end }}
            {{- end }}
