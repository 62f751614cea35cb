# The compiler runs on the builder's own platform and cross-compiles, so --platform needs no emulator.
FROM --platform=$BUILDPLATFORM golang:1.27.3 AS build
ENV GOEXPERIMENT=simd CGO_ENABLED=0
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN scripts/dist.sh /dist "$TARGETOS/$TARGETARCH" && \
    mkdir /niyet /empty /image && \
    mkdir -m 1777 /image/tmp && \
    tar -xzf /dist/*.tar.gz -C /niyet --strip-components=1

FROM scratch
COPY --from=build /image /
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /niyet/LICENSE /niyet/NOTICE /usr/share/doc/niyet/
COPY --from=build /niyet/licenses /usr/share/doc/niyet/licenses
COPY --from=build /niyet/niyet /usr/local/bin/
COPY --from=build --chown=65532:65532 /empty /models
# Downloaded encoders are cached under HOME.
ENV HOME=/tmp
USER 65532:65532
WORKDIR /models
EXPOSE 5005
ENTRYPOINT ["/usr/local/bin/niyet"]
# This address is not loopback, so the server starts only with NIYET_TOKEN set.
CMD ["serve", "/models", "--addr", "0.0.0.0:5005"]
