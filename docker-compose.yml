# The whole stack on one machine. Run deploy/make-secrets once, then
# `docker compose up --build`. docs/operations.md has the rest.
name: blobworld

x-environment: &environment
  BLOBWORLD_NATS_URL: nats://blobworld:${NATS_PASSWORD:?run deploy/make-secrets}@nats:4222
  BLOBWORLD_MONGO_URI: mongodb://blobworld:${MONGO_PASSWORD:?run deploy/make-secrets}@mongo:27017/blobworld?authSource=admin&directConnection=true
  BLOBWORLD_S3_ENDPOINT: http://s3:9000
  BLOBWORLD_S3_BUCKET: photos
  AWS_ACCESS_KEY_ID: blobworld
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?run deploy/make-secrets}

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-role: &role
  <<: *confined
  build: {context: ., dockerfile: deploy/blobworld.Dockerfile}
  read_only: true
  tmpfs: [/tmp]
  init: true
  environment: *environment
  depends_on:
    mongo: {condition: service_healthy}
    subscribe: {condition: service_completed_successfully}

services:
  ingest:
    <<: *role
    command: [ingest, --scan-interval, 15m] # scans are only the safety net behind notifications

  segmenter:
    <<: *role
    command: [segmenter]

  indexer:
    <<: *role
    command: [indexer]

  queryapi:
    <<: *role
    command: [queryapi]
    environment:
      <<: *environment
      BLOBWORLD_LISTEN: 0.0.0.0:8080
      BLOBWORLD_API_KEY: ${BLOBWORLD_API_KEY:?run deploy/make-secrets}
    ports: ["127.0.0.1:8080:8080"]

  # Creates the streams and the bucket, adds the bucket's notification, and ends.
  subscribe:
    <<: *role
    command: [subscribe, --create-bucket, --arn, "arn:minio:sqs::BLOBWORLD:nats"]
    restart: on-failure
    depends_on:
      s3: {condition: service_healthy}

  nats:
    <<: *confined
    build: {context: deploy, dockerfile: nats.Dockerfile}
    command: [--jetstream, --store_dir, /data, --addr, 0.0.0.0, --port=4222, --user, blobworld, --pass, "${NATS_PASSWORD:?run deploy/make-secrets}"]
    volumes: ["nats:/data"]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "4222"]
      interval: 5s

  mongo:
    <<: *confined
    build: {context: deploy, dockerfile: mongo.Dockerfile}
    command: [mongod, --replSet, rs0, --keyFile, /data/configdb/key, --bind_ip_all]
    hostname: mongo # the replica set knows its member by this name
    environment:
      MONGO_INITDB_ROOT_USERNAME: blobworld
      MONGO_INITDB_ROOT_PASSWORD: ${MONGO_PASSWORD:?run deploy/make-secrets}
    volumes: ["mongo:/data/db", "mongo-key:/data/configdb"]
    healthcheck:
      test: [CMD, mongosh, --quiet, --host, mongo, /usr/local/share/mongo-ready.js]
      interval: 10s
      timeout: 20s
      start_period: 2m

  s3:
    <<: *confined
    build: {context: deploy, dockerfile: minio.Dockerfile}
    command: [server, /data/objects, --address, "0.0.0.0:9000"]
    environment:
      MINIO_ROOT_USER: blobworld
      MINIO_ROOT_PASSWORD: ${S3_SECRET_KEY:?run deploy/make-secrets}
      MINIO_BROWSER: "off"
      MINIO_UPDATE: "off"
      MINIO_CALLHOME_ENABLE: "off"
      MINIO_NOTIFY_NATS_ENABLE_BLOBWORLD: "on"
      MINIO_NOTIFY_NATS_ADDRESS_BLOBWORLD: nats:4222
      MINIO_NOTIFY_NATS_USERNAME_BLOBWORLD: blobworld
      MINIO_NOTIFY_NATS_PASSWORD_BLOBWORLD: ${NATS_PASSWORD:?run deploy/make-secrets}
      MINIO_NOTIFY_NATS_SUBJECT_BLOBWORLD: blobworld.notifications
      MINIO_NOTIFY_NATS_JETSTREAM_BLOBWORLD: "on"
      # Without a queue folder, MinIO drops every event while NATS is down.
      MINIO_NOTIFY_NATS_QUEUE_DIR_BLOBWORLD: /data/events
    volumes: ["s3:/data"]
    ports: ["127.0.0.1:9000:9000"]
    depends_on:
      nats: {condition: service_healthy}
    healthcheck:
      test: [CMD, curl, -fsS, "http://127.0.0.1:9000/minio/health/ready"]
      interval: 5s
      start_period: 1m

volumes:
  mongo:
  mongo-key:
  nats:
  s3:
