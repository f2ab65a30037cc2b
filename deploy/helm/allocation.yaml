# Takes a place for one room in the fleet of the release "tactus": on the fullest server that has one, or else on
# a fresh server. kubectl create -f deploy/helm/allocation.yaml -o json
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  priorities:
    - {type: Counter, key: rooms, order: Ascending}
  # Keep `minAvailable` in both: a server that is leaving or unwell says so by having no free place.
  selectors:
    - gameServerState: Allocated
      matchLabels: {agones.dev/fleet: tactus, tactus/takes-rooms: "true"}
      counters:
        rooms: {minAvailable: 1}
    - gameServerState: Ready
      matchLabels: {agones.dev/fleet: tactus}
      counters:
        rooms: {minAvailable: 1}
  counters:
    rooms: {action: Increment, amount: 1}
