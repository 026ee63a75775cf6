"""Running the application under uvicorn."""

import os
from contextlib import ExitStack
from math import ceil
from tempfile import TemporaryDirectory

import uvicorn

from app.settings import PREFIX, SERVICE_LLM_SECONDS, Settings
from segmenter import Segmenter

_SHARED_MEMORY = "/dev/shm"
# Longer than a gateway keeps an idle connection, so that it never reuses one that is closing.
_KEEP_ALIVE_SECONDS = 75
# A worker that is busy with a request at the limits is slow to answer its supervisor, not dead.
_WORKER_PATIENCE_SECONDS = 30


def run_workers(settings: Settings) -> None:
    if (settings.model or settings.llm_url) and settings.workers > 1:
        # uvicorn would respawn for ever a worker that cannot start. A lone worker is this process.
        Segmenter(settings.model, **settings.llm_arguments)
    # Workers are new processes, and find their settings in the environment.
    for name, value in settings.model_dump(exclude={"api_key", "llm_key"}, exclude_none=True).items():
        os.environ[f"{PREFIX}{name.upper()}"] = str(value)
    llm_wait = ceil(settings.llm_seconds or SERVICE_LLM_SECONDS) if settings.llm_url else 0
    with ExitStack() as stack:
        if settings.workers > 1:
            # Shared memory stays writable in a container whose root is not.
            parent = _SHARED_MEMORY if os.access(_SHARED_MEMORY, os.W_OK) else None
            folder = stack.enter_context(TemporaryDirectory(prefix="segmenter-metrics-", dir=parent))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        uvicorn.run(
            "app.http.application:create_worker_app",
            factory=True,
            host=settings.host,
            port=settings.port,
            workers=settings.workers,
            http="app.http.delivery:TimedDownloads",
            ws="none",
            access_log=False,
            server_header=False,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=settings.shutdown_seconds + llm_wait,
            timeout_worker_healthcheck=_WORKER_PATIENCE_SECONDS,
        )
