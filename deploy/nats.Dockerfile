FROM nats:2.15-alpine
RUN adduser -D -u 10001 blobworld && mkdir /data && chown 10001 /data
USER 10001
ENTRYPOINT ["nats-server"]
