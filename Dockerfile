# Any image with python3 (3.11 or later) and its venv module will do.
ARG BASE_IMAGE=python:3.12-slim

FROM ${BASE_IMAGE} AS build
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --no-cache-dir "uv>=0.8"
ENV UV_PROJECT_ENVIRONMENT=/opt/segmenter UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-install-project
COPY README.md ./
COPY app app
COPY models models
COPY segmenter segmenter
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-editable

FROM ${BASE_IMAGE}
COPY --from=build /opt/segmenter /opt/segmenter
ENV PATH=/opt/segmenter/bin:$PATH PYTHONDONTWRITEBYTECODE=1 SEGMENTER_HOST=0.0.0.0 SEGMENTER_PORT=8000
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['SEGMENTER_PORT']), 4); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["segmenter"]
CMD ["serve"]
