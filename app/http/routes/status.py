"""The routes that describe the service."""

from typing import Literal

from fastapi import APIRouter, Depends, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.responses import PlainTextResponse
from typing_extensions import TypedDict

from app.http import openapi
from app.http.auth import require_key
from app.http.telemetry import metrics_text
from segmenter.engine import VERSION
from segmenter.schema import Description

router = APIRouter()


class Health(TypedDict):
    """The models are loaded and have segmented a sample."""

    status: Literal["ok"]
    version: str


@router.head("/health", include_in_schema=False)
@router.get("/health", operation_id="health")
async def health() -> Health:
    """Whether the service is up. It needs no key, and answers under load."""
    return {"status": "ok", "version": VERSION}


@router.get(
    "/model", operation_id="model", response_model=Description, dependencies=[Depends(require_key)], **openapi.KEYED
)
async def model(request: Request) -> Response:
    """Each method's version, defaults and rules, the sources of titles, and the limits."""
    return Response(request.app.state.description, media_type="application/json")


@router.get(
    "/metrics",
    operation_id="metrics",
    response_class=PlainTextResponse,
    dependencies=[Depends(require_key)],
    **openapi.KEYED,
)
async def metrics() -> Response:
    """Counts and times of requests, for Prometheus."""
    return Response(metrics_text(), media_type=CONTENT_TYPE_LATEST)
