groups:
  - name: tactus
    rules:
      - alert: TactusReplaysFailing
        expr: rate(tactus_replay_faults_total[1m]) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot write its replays. Rooms wait until the disk takes them."
      - alert: TactusRoomsUnrecorded
        expr: tactus_rooms_unrecorded > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has rooms that would not come back after a crash."
      - alert: TactusRoomsSetAside
        expr: tactus_rooms_set_aside_total > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} could not recover a room. Its log names the replay."
      - alert: TactusRoomsHalted
        expr: tactus_rooms{state="halted"} > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has a world that cannot step."
      - alert: TactusTicksLate
        expr: rate(tactus_tick_lateness_seconds_bucket{le="0.008"}[5m]) / ignoring (le) rate(tactus_tick_lateness_seconds_count[5m]) < 0.99
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "More than 1% of the ticks of {{ $labels.instance }} begin over 8 ms late."
      - alert: TactusNearlyFull
        expr: tactus_connections / tactus_max_connections > 0.9 or sum without (state) (tactus_rooms) / tactus_max_rooms > 0.9
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is near its limit on connections or rooms."
