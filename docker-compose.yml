# Tablescreen on PostgreSQL. See docs/hosting.md.
services:
  app:
    build: .
    restart: unless-stopped
    ports:
      - "${TABLESCREEN_PUBLISH:-8000}:8000"
    environment:
      DATABASE_URL: postgres://tablescreen@db/tablescreen
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Put a POSTGRES_PASSWORD of your own in .env}
      TABLESCREEN_URL: ${TABLESCREEN_URL:-}
      TABLESCREEN_PROXY: ${TABLESCREEN_PROXY:-}
    volumes:
      - data:/data
    depends_on:
      db:
        condition: service_healthy

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tablescreen
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=tablescreen"]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
