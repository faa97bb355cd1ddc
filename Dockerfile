FROM rust:1.95-slim-bookworm AS build
WORKDIR /src

# The dependencies alone, around empty sources. This layer is reused until the manifest changes.
COPY Cargo.toml Cargo.lock ./
RUN sed -i -E '/^\[\[(example|test|bench)\]\]/,/^$/d' Cargo.toml \
    && mkdir src \
    && touch src/lib.rs \
    && echo 'fn main() {}' > src/main.rs \
    && cargo build --release --locked

COPY . .
# COPY keeps the files' times, so Cargo would take the empty sources' build for newer.
RUN touch src/lib.rs src/main.rs && cargo build --release --locked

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
# Unless metrics_address is set, /health is served inside the container alone.
ENV LUDO_DEFAULT_METRICS_ADDRESS=127.0.0.1:9184
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["ludicrous-ludo", "health"]
ENTRYPOINT ["ludicrous-ludo"]
