# Replicas behind an nginx gateway, which alone publishes a port. See docs/deployment.md.
x-locked-down: &locked-down
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 240s

services:
  segmenter:
    <<: *locked-down
    build: .
    image: segmenter
    environment:
      SEGMENTER_API_KEY: ${SEGMENTER_API_KEY:-}
      SEGMENTER_MAX_BODY_BYTES: ${SEGMENTER_MAX_BODY_BYTES:-33554432}
      SEGMENTER_MAX_TURNS: ${SEGMENTER_MAX_TURNS:-}
      SEGMENTER_MAX_WORDS: ${SEGMENTER_MAX_WORDS:-}
      SEGMENTER_MAX_SPEAKERS: ${SEGMENTER_MAX_SPEAKERS:-}
      SEGMENTER_MAX_ANSWER_BYTES: ${SEGMENTER_MAX_ANSWER_BYTES:-}
      SEGMENTER_DOWNLOAD_SECONDS: ${SEGMENTER_DOWNLOAD_SECONDS:-}
      SEGMENTER_LLM_URL: ${SEGMENTER_LLM_URL:-}
      SEGMENTER_LLM_MODEL: ${SEGMENTER_LLM_MODEL:-}
      SEGMENTER_LLM_KEY: ${SEGMENTER_LLM_KEY:-}
      SEGMENTER_LLM_SECONDS: ${SEGMENTER_LLM_SECONDS:-}
      SEGMENTER_LLM_CALLS: ${SEGMENTER_LLM_CALLS:-}
      SEGMENTER_LLM_WORDS: ${SEGMENTER_LLM_WORDS:-}
      SEGMENTER_LLM_PARAMETERS: ${SEGMENTER_LLM_PARAMETERS:-}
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

  # A language model for titles and summaries, which deploy/llm.env turns on. See docs/llm.md.
  llm:
    <<: *locked-down
    profiles: [llm]
    image: ollama/ollama
    environment:
      OLLAMA_KEEP_ALIVE: "-1"
    volumes: ["llm-models:/root/.ollama"]
    tmpfs: [/tmp]
    networks: [inside]
    depends_on:
      llm-download: {condition: service_completed_successfully}

  # Fetches the model and ends. It has a route out, and so never sees a transcript.
  llm-download:
    <<: *locked-down
    profiles: [llm]
    image: ollama/ollama
    restart: "no"
    entrypoint: [sh, -c]
    command:
      - ollama serve & until ollama list; do sleep 1; done; ollama show "$$MODEL" || ollama pull "$$MODEL"
    environment:
      MODEL: ${SEGMENTER_LLM_MODEL:-hf.co/ggml-org/SmolLM3-3B-GGUF:Q4_K_M}
      OLLAMA_HOST: 127.0.0.1
    volumes: ["llm-models:/root/.ollama"]
    tmpfs: [/tmp]
    networks: [outside]

volumes:
  llm-models: {}

networks:
  # The replicas and the language model have no route out.
  inside: {internal: true}
  outside: {}
