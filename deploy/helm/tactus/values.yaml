# docs/kubernetes.md is the manual.
image:
  repository: tactus # built from docker/Dockerfile, and pushed to your registry
  tag: "" # the chart's appVersion if empty
  pullPolicy: IfNotPresent
  pullSecrets: []

# Rooms in one server, and what they need. See docs/sizing.md. A limit on CPU would throttle ticks, so there is none.
rooms: 20
resources:
  requests: {cpu: "1", memory: 512Mi}
  limits: {memory: 1Gi}

# In rooms, over the whole fleet.
autoscaler:
  enabled: true
  spareRooms: 40 # free places to keep; or a share, such as 20%
  minRooms: 80
  maxRooms: 4000
  seconds: 10
replicas: 2 # without the autoscaler
scheduling: Packed # or Distributed, on machines of your own

whenEmpty: shutdown # or ready, or stay
waitSeconds: 30 # for an allocated room to be opened, and with no room before a server counts as empty
drainSeconds: 600 # for players to leave a pod that is being deleted

# Names of Secrets in the release's namespace. Each is mounted as files, never put in the environment.
secrets:
  backendKey: tactus-backend-key # with the entry "key"; required
  tokenKeys: tactus-token-keys # each entry is a file of keys for tokens
  playerKey: "" # with the entry "key", for players who have no token
  identity: "" # with the entry "key", by which UDP clients know the servers
  signingKey: "" # with the entry "key", which signs replays
  tls: "" # of type kubernetes.io/tls, for wss://

# What rooms start from unless they are given a scene, as with `--set-file scene=arena.json`. Up to 1 MiB.
scene: ""

# More of docs/operating.md's settings, such as `max_room_clients: 16`.
settings: {}

# Each server records to a folder of this volume that is named for it. An emptyDir goes with its pod.
replays:
  enabled: true
  volume: {} # such as `persistentVolumeClaim: {claimName: replays}`; an emptyDir if empty

podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
