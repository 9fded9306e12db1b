# Turnpike is at http://localhost:8080, and the mail it sends is at http://localhost:8025.
# Put your own values for the variables below in a file named .env. See docs/database.md.
name: turnpike

services:
  turnpike:
    # The Dockerfile has the health check.
    build: .
    restart: unless-stopped
    stop_grace_period: 1m
    environment:
      DATABASE_URL: postgres://turnpike:${POSTGRES_PASSWORD:-turnpike}@postgres/turnpike
      TURNPIKE_PUBLIC_URL: ${TURNPIKE_PUBLIC_URL:-http://localhost:8080}
      TURNPIKE_SMTP_URL: ${TURNPIKE_SMTP_URL:-smtp://mailpit:1025}
      TURNPIKE_MAIL_FROM: ${TURNPIKE_MAIL_FROM:-turnpike@example.org}
      # Passed on only if you set it.
      TURNPIKE_HOST_TOKEN:
      TURNPIKE_BEHIND_PROXY:
      TURNPIKE_IMAP_URL:
      TURNPIKE_PRIVATE_HOOKS:
      TURNPIKE_CERTIFICATE:
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - turnpike:/var/lib/turnpike
    depends_on:
      postgres:
        condition: service_healthy
      mailpit:
        condition: service_healthy

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    stop_grace_period: 1m
    environment:
      POSTGRES_USER: turnpike
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-turnpike}
      POSTGRES_DB: turnpike
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=turnpike]
      interval: 5s
      start_period: 30s

  mailpit:
    image: axllent/mailpit:v1.30
    restart: unless-stopped
    environment:
      MP_DATABASE: /data/mailpit.db
    ports:
      - 127.0.0.1:8025:8025
    volumes:
      - mailpit:/data
    healthcheck:
      test: [CMD, /mailpit, readyz]
      interval: 5s
      start_period: 10s

volumes:
  turnpike:
  postgres:
  mailpit:
