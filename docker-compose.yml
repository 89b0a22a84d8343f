# `docker compose up` serves Facedown on port 8000. See docs/operations.md.
name: facedown

x-facedown: &facedown
  build: .
  restart: unless-stopped
  init: true
  depends_on:
    nats: {condition: service_healthy}
  environment:
    FACEDOWN_GRACE_SECONDS: ${FACEDOWN_GRACE_SECONDS:-}
    FACEDOWN_EXPIRY_SECONDS: ${FACEDOWN_EXPIRY_SECONDS:-}
    FACEDOWN_BOT_DELAY_SECONDS: ${FACEDOWN_BOT_DELAY_SECONDS:-}
    FACEDOWN_RATE_LIMITS: ${FACEDOWN_RATE_LIMITS:-}
    FACEDOWN_CHAT: ${FACEDOWN_CHAT:-}
    FACEDOWN_PUSH_SERVICES: ${FACEDOWN_PUSH_SERVICES:-}
    FACEDOWN_ORIGINS: ${FACEDOWN_ORIGINS:-}
    FACEDOWN_PROXIES: ${FACEDOWN_PROXIES:-}
    FACEDOWN_SITE_NAME: ${FACEDOWN_SITE_NAME:-}
    FACEDOWN_PUBLIC_URL: ${FACEDOWN_PUBLIC_URL:-}
    FACEDOWN_KINDS: ${FACEDOWN_KINDS:-}
    FACEDOWN_MEMBERS_ONLY: ${FACEDOWN_MEMBERS_ONLY:-}
    FACEDOWN_METRICS_TOKEN: ${FACEDOWN_METRICS_TOKEN:-}
    FACEDOWN_WEBHOOK_URL: ${FACEDOWN_WEBHOOK_URL:-}

x-health: &health
  interval: 15s
  timeout: 10s
  retries: 4
  start_period: 30s

services:
  # Makes up the passwords on the first start, and upgrades NATS's volume.
  # Each volume holds only what one container may know.
  credentials:
    build: .
    command: [python, -m, facedown_server.cli.provision, /secrets]
    environment:
      FACEDOWN_SYNC: ${FACEDOWN_SYNC:-1s}
    volumes:
      - nats-data:/data
      - nats-secrets:/secrets/nats
      - postgres-secrets:/secrets/postgres
      - operator-secrets:/secrets/operator
      - edge-secrets:/secrets/edge
      - lobby-secrets:/secrets/lobby
      - engine-secrets:/secrets/engine
      - ai-secrets:/secrets/ai
      - log-secrets:/secrets/log

  nats:
    image: nats:2.15-alpine
    command: [nats-server, --config, /run/secrets/nats.conf]
    user: "10001"
    restart: unless-stopped
    depends_on:
      credentials: {condition: service_completed_successfully}
    volumes:
      - nats-secrets:/run/secrets:ro
      - nats-data:/data
    healthcheck:
      <<: *health
      interval: 3s
      # After a failed write a stream takes no more. Once the disk has room, NATS is stopped, so that Docker restarts it.
      test:
        - CMD-SHELL
        - |
          wget -q --spider http://127.0.0.1:8222/healthz && exit 0
          printf 'GET /healthz HTTP/1.0\r\n\r\n' | nc 127.0.0.1 8222 | grep -q 'write error' &&
            dd if=/dev/zero of=/data/room bs=1k count=1024 &&
            kill 1
          rm -f /data/room
          exit 1

  postgres:
    image: postgres:17-alpine
    user: postgres
    restart: unless-stopped
    depends_on:
      credentials: {condition: service_completed_successfully}
    environment:
      POSTGRES_USER: facedown
      POSTGRES_PASSWORD_FILE: /run/secrets/password
    volumes:
      - postgres-secrets:/run/secrets:ro
      - postgres-data:/var/lib/postgresql/data
    healthcheck:
      <<: *health
      interval: 3s
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, facedown]

  edge:
    <<: *facedown
    command: [facedown, serve, edge, --host, 0.0.0.0]
    ports: ["${FACEDOWN_PORTS:-8000}:8000"]
    volumes: ["edge-secrets:/run/secrets:ro"]
    healthcheck:
      <<: *health
      test: [CMD, python, -m, facedown_server.bus.health, edge]

  lobby:
    <<: *facedown
    command: [facedown, serve, lobby]
    volumes: ["lobby-secrets:/run/secrets:ro"]
    healthcheck:
      <<: *health
      test: [CMD, python, -m, facedown_server.bus.health, lobby]

  engine:
    <<: *facedown
    command: [facedown, serve, engine]
    volumes: ["engine-secrets:/run/secrets:ro"]
    healthcheck:
      <<: *health
      test: [CMD, python, -m, facedown_server.bus.health, engine]

  ai:
    <<: *facedown
    command: [facedown, serve, ai]
    volumes: ["ai-secrets:/run/secrets:ro"]
    healthcheck:
      <<: *health
      test: [CMD, python, -m, facedown_server.bus.health, ai]

  log:
    <<: *facedown
    command: [facedown, serve, log]
    depends_on:
      nats: {condition: service_healthy}
      postgres: {condition: service_healthy}
    volumes: ["log-secrets:/run/secrets:ro"]
    healthcheck:
      <<: *health
      test: [CMD, python, -m, facedown_server.bus.health, log]

  # Runs only when asked: docker compose run --rm operator status
  operator:
    build: .
    profiles: [operator]
    entrypoint: [facedown]
    # The owner of the host's folder, who can then read the backups.
    user: ${FACEDOWN_USER:-1000:1000}
    working_dir: /backups
    # So that a backup to any other folder fails, and does not vanish with the container.
    read_only: true
    volumes:
      - operator-secrets:/run/secrets:ro
      - ${FACEDOWN_BACKUPS:-./backups}:/backups

volumes:
  nats-data:
  postgres-data:
  nats-secrets:
  postgres-secrets:
  operator-secrets:
  edge-secrets:
  lobby-secrets:
  engine-secrets:
  ai-secrets:
  log-secrets:
