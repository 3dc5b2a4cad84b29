# docs/operations.md says how to use this. It has not been run on a Docker engine.
services:
  tiletone:
    build: .
    command: ["start", "--require-token"]
    env_file: .env
    init: true
    restart: unless-stopped
    volumes:
      - data:/var/lib/tiletone
    healthcheck:
      test: ["CMD", "tiletone", "status"]
      interval: 1m
      timeout: 30s
      retries: 3
      start_period: 2m
    # Unlike the default driver, this one rotates its files.
    logging:
      driver: local

volumes:
  data:
