# One server on SQLite. Put a proxy with TLS in front of port 8080.
name: planward

services:
  planward:
    build: ..
    image: planward-server
    pull_policy: build
    restart: unless-stopped
    environment:
      PLANWARD_PUBLIC_URL: ${PLANWARD_PUBLIC_URL:?set it to the address at which GitHub reaches the server}
      PLANWARD_GITHUB_API_URL: ${PLANWARD_GITHUB_API_URL:-https://api.github.com}
      PLANWARD_ALLOWED_OWNERS: ${PLANWARD_ALLOWED_OWNERS:-}
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - data:/data # the database and the App's credentials
      - /tmp # large artifacts, on disk so that they do not count as memory
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 1536m
    stop_grace_period: 40s # longer than PLANWARD_DRAIN_TIMEOUT

volumes:
  data:
