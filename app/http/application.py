"""The ASGI application."""

import gc
import json

import numpy as np
from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from pydantic_core import to_json

from app.http import openapi
from app.http.admission import Admission
from app.http.errors import install_handlers
from app.http.routes import page, segmenting, status
from app.http.telemetry import Observe
from app.settings import MIB, SERVICE_LLM_SECONDS, Settings, load_settings
from segmenter import Segmenter
from segmenter.engine import VERSION, warm_up

_SMALLEST_GZIPPED = 4096


def describe_app(root_path: str = "") -> FastAPI:
    """The routes alone, which is all that the specification needs."""
    app = FastAPI(
        title="Segmenter",
        summary="Finds the topics of a meeting transcript.",
        version=VERSION,
        root_path=root_path,
        # FastAPI's own pages fetch their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
    )
    for module in (segmenting, status, page):
        app.include_router(module.router)
    openapi.complete(app)
    return app


def create_app(settings: Settings) -> FastAPI:
    llm_arguments = {"llm_seconds": SERVICE_LLM_SECONDS, **settings.llm_arguments}
    segmenter = Segmenter(settings.model, limits=settings.limits, **llm_arguments)
    warm_up(segmenter, json.loads(page.EXAMPLE.read_bytes())["turns"])
    description = segmenter.describe()
    description["limits"] |= settings.model_dump(
        include={"max_body_bytes", "max_requests_in_flight", "max_bytes_in_flight"}
    )

    app = describe_app(settings.root_path)
    app.state.settings = settings
    app.state.segmenter = segmenter
    app.state.description = to_json(description)
    app.state.admission = Admission(settings)
    install_handlers(app)
    app.add_middleware(GZipMiddleware, minimum_size=_SMALLEST_GZIPPED, compresslevel=1)
    app.add_middleware(Observe)
    return app


def create_worker_app() -> FastAPI:
    app = create_app(load_settings())
    # Once glibc has freed a block this large, it keeps freed memory, which each request would otherwise fault in again.
    np.empty(16 * MIB, np.uint8)
    gc.collect()
    gc.freeze()
    return app
