# Replicas behind an nginx gateway, which alone publishes a port. See docs/deployment.md.
x-locked-down: &locked-down
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 60s

services:
  segmenter:
    <<: *locked-down
    build: .
    image: segmenter
    environment:
      SEGMENTER_API_KEY: ${SEGMENTER_API_KEY:-}
      SEGMENTER_MAX_BODY_BYTES: ${SEGMENTER_MAX_BODY_BYTES:-33554432}
    networks: [inside]
    deploy:
      replicas: ${SEGMENTER_REPLICAS:-2}
      resources:
        limits: {memory: 1536M}

  gateway:
    <<: *locked-down
    image: nginxinc/nginx-unprivileged:stable-alpine
    command: [nginx, -c, /tmp/nginx.conf, -g, daemon off;]
    environment:
      NGINX_ENVSUBST_OUTPUT_DIR: /tmp
      NGINX_ENVSUBST_FILTER: ^(GATEWAY|SEGMENTER)_
      GATEWAY_LISTEN: "8080"
      GATEWAY_SCRATCH: /tmp
      # Docker's DNS gives every replica's address under this one name.
      GATEWAY_REPLICAS: server segmenter:8000 max_fails=0;
      SEGMENTER_MAX_BODY_BYTES: ${SEGMENTER_MAX_BODY_BYTES:-33554432}
    volumes:
      - ./deploy/nginx.conf.template:/etc/nginx/templates/nginx.conf.template:ro
    tmpfs: [/tmp]
    ports: ["${GATEWAY_PUBLISH:-127.0.0.1:8000}:8080"]
    networks: [inside, outside]
    depends_on:
      segmenter: {condition: service_healthy, restart: true}

networks:
  # The replicas have no route out.
  inside: {internal: true}
  outside: {}
