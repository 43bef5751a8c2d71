# Build from the repository's root, which holds the library:
#   docker build -f examples/archiver/Dockerfile -t archiver .
FROM golang:1.26-trixie AS build
WORKDIR /src
COPY . .
RUN go -C examples/archiver build -o archiver

FROM debian:trixie-slim
# Certificates for S3, and the English model for -ocr.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates tesseract-ocr-eng \
 && rm -rf /var/lib/apt/lists/* \
 && install -d -o 1000 -g 1000 /data
COPY --from=build /src/examples/archiver/archiver /usr/local/bin/
COPY --chown=1000:1000 examples/archiver/config.jsonc /data/
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 8090
ENTRYPOINT ["archiver"]
CMD ["serve", "-addr", ":8090"]
