# A server with a worker for each queue. docs/deploying.md says how to start it.
name: wrapper-studio

x-studio: &studio
  build: { context: .., dockerfile: packaging/Dockerfile, target: server }
  init: true
  restart: unless-stopped
  environment:
    STUDIO_DATABASE: postgresql://studio:${DATABASE_PASSWORD:?set DATABASE_PASSWORD}@postgres/studio
    STUDIO_REDIS: redis://:${REDIS_PASSWORD:?set REDIS_PASSWORD}@redis
    STUDIO_KEY: ${STUDIO_KEY:?set STUDIO_KEY}
    STUDIO_SMTP: ${STUDIO_SMTP:-}
    STUDIO_SMTP_FROM: ${STUDIO_SMTP_FROM:-}
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  server:
    <<: *studio
    command: [serve]
    ports: ["127.0.0.1:8750:8750"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8750/alive')"]

  pages:
    <<: *studio
    command: [worker, --queue, pages]

  browser: &with-chromium
    <<: *studio
    build: { context: .., dockerfile: packaging/Dockerfile, target: browser }
    command: [worker, --queue, browser]
    shm_size: 1gb
    cap_add: [SYS_ADMIN] # Chromium's sandbox makes namespaces, which Docker otherwise forbids.

  verify:
    <<: *with-chromium # To repair a wrapper that needs a browser.
    command: [worker, --queue, verify]

  postgres:
    image: postgres:15
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: studio
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, studio]
      interval: 3s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD}"] # It holds nothing that must last.
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s

volumes:
  postgres:
