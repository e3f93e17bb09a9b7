# MinIO no longer publishes images. This is conda-forge's build, the one that the tests run.
FROM mambaorg/micromamba:2 AS fetch
RUN micromamba create -y -p /tmp/minio -c conda-forge --override-channels minio-server=2025.01.20.14.49.07

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home minio \
    && install -d -o minio /data
COPY --from=fetch /tmp/minio/bin/minio /usr/local/bin/minio
USER 10001
EXPOSE 9000
ENTRYPOINT ["minio"]
