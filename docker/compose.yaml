# TACTUS_KEY=... docker compose -f docker/compose.yaml up --build
name: tactus

services:
  tactus:
    image: tactus
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      TACTUS_KEY: ${TACTUS_KEY:?set TACTUS_KEY to the secret that clients must give}
    ports:
      - "${TACTUS_PORT:-7777}:7777/tcp"
      - "${TACTUS_PORT:-7777}:7777/udp"
      - "${TACTUS_WEB_PORT:-7778}:7778/tcp"
    volumes:
      - replays:/replays
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  replays:
