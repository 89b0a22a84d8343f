# NATS on three nodes, with every stream and bucket on all of them. It needs new volumes: move games over with a backup.
#   docker compose -f docker-compose.yml -f docker-compose.cluster.yml up
services:
  credentials:
    command: [python, -m, facedown_server.cli.provision, /secrets, --nats, "nats:4222,nats-2:4222,nats-3:4222"]
    environment:
      FACEDOWN_SYNC: ${FACEDOWN_SYNC:-always}
    volumes:
      - nats-2-data:/data-2
      - nats-3-data:/data-3

  nats:
    command: [nats-server, --config, /run/secrets/nats.conf, --name, nats]

  nats-2:
    extends: {file: docker-compose.yml, service: nats}
    command: [nats-server, --config, /run/secrets/nats.conf, --name, nats-2]
    volumes: ["nats-2-data:/data"]

  nats-3:
    extends: {file: docker-compose.yml, service: nats}
    command: [nats-server, --config, /run/secrets/nats.conf, --name, nats-3]
    volumes: ["nats-3-data:/data"]

volumes:
  nats-2-data:
  nats-3-data:
