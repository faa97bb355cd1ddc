FROM rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked

# The binary carries its own SQLite, fonts and TLS roots, so it needs only the C library.
FROM debian:bookworm-slim
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin ludo \
    && install --directory --owner ludo --group ludo /data
COPY --from=build /src/target/release/ludicrous-ludo /usr/local/bin/
USER 10001:10001
# A config.toml in the volume is read too.
WORKDIR /data
VOLUME /data
ENV LUDO_DATABASE=/data/ludo.db
ENTRYPOINT ["ludicrous-ludo"]
