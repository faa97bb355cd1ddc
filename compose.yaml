# Put DISCORD_TOKEN=your-token in .env, with any other settings, and run `docker compose up -d --build`.
name: ludo # or the volume would be named after this folder
services:
  ludo:
    build: .
    restart: unless-stopped
    env_file: .env
    volumes: ["data:/data"]
    logging: { driver: local } # rotates the log, which the default does not
    # To reach /health and /metrics from this machine, put LUDO_METRICS_ADDRESS=0.0.0.0:9184 in .env
    # and uncomment this.
    # ports: ["127.0.0.1:9184:9184"]
volumes:
  data:
