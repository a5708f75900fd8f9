# Set STYLESTUDIO_KEY and POSTGRES_PASSWORD, in the environment or in a .env file.
services:
  app:
    build: .
    restart: unless-stopped
    ports: ["7860:7860"]
    environment:
      STYLESTUDIO_KEY: ${STYLESTUDIO_KEY:?choose the key for researchers}
      STYLESTUDIO_DATABASE_URL: postgresql://studio@database/studio
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes: ["data:/data"]
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: studio
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "studio"]
      interval: 5s
      retries: 20

volumes:
  data:
  database:
