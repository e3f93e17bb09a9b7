FROM golang:1.26-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends libvips-dev
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=devel
RUN go build -trimpath -ldflags "-X main.version=$VERSION" -o /blobworld ./cmd/blobworld

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends libvips42 ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home blobworld
COPY --from=build /blobworld /usr/local/bin/blobworld
USER 10001
EXPOSE 8080
ENTRYPOINT ["blobworld"]
