"""A log line and metrics for each request. Neither holds anything that a caller wrote, but its request id."""

import json
import os
import re
import sys
import time
import traceback
import uuid
from contextlib import suppress
from datetime import UTC, datetime
from http import HTTPMethod
from pathlib import Path
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.http.errors import error_response

_REQUEST_ID = re.compile(r"[\w.:=+/@-]{1,128}", re.ASCII)
_BUCKETS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)

_REGISTRY = CollectorRegistry()
_REQUESTS = Counter("segmenter_requests", "Requests answered.", ["route", "status"], registry=_REGISTRY)
_SECONDS = Histogram("segmenter_request_seconds", "Time to answer.", ["route"], buckets=_BUCKETS, registry=_REGISTRY)
_BYTES = Counter("segmenter_body_bytes", "Bytes of request bodies read.", ["route"], registry=_REGISTRY)


def metrics_text() -> bytes:
    """With several workers, the sum over all of them, the dead included."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(_REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


class Observe:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        began, given = time.perf_counter(), Headers(scope=scope).get("x-request-id", "")
        entry: dict[str, Any] = {
            "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "request_id": given if _REQUEST_ID.fullmatch(given) else uuid.uuid4().hex,
            "method": scope["method"] if scope["method"] in HTTPMethod.__members__ else "other",
            "route": None,
            "status": None,
            "bytes_in": 0,
            "worker": os.getpid(),
        }

        async def counting() -> Message:
            message = await receive()
            entry["bytes_in"] += len(message.get("body", b""))
            return message

        async def marking(message: Message) -> None:
            if message["type"] == "http.response.start":
                entry["status"] = message["status"]
                headers = MutableHeaders(scope=message)
                headers["X-Request-ID"] = entry["request_id"]
                headers["X-Content-Type-Options"] = "nosniff"
                # Before the answer leaves, so that a caller who has it finds it counted.
                _record(entry, scope, time.perf_counter() - began)
            await send(message)

        try:
            await self.app(scope, counting, marking)
        except Exception as error:
            # An exception's message can quote the transcript. Its type and place cannot.
            frames = traceback.extract_tb(error.__traceback__)[-5:]
            entry["error"] = [type(error).__name__, *(f"{Path(f.filename).name}:{f.lineno}" for f in frames)]
            if entry["status"] is None:
                message = "This is a fault of the service. Report it with the X-Request-ID."
                await error_response(500, [{"loc": [], "msg": message, "type": "internal"}])(scope, receive, marking)


def _record(entry: dict[str, Any], scope: Scope, seconds: float) -> None:
    route = entry["route"] = getattr(scope.get("route"), "path", "other")
    entry["duration_ms"] = round(seconds * 1000, 2)
    _REQUESTS.labels(route, entry["status"]).inc()
    _SECONDS.labels(route).observe(seconds)
    _BYTES.labels(route).inc(entry["bytes_in"])
    # A closed log must not fail the request.
    with suppress(OSError):
        sys.stdout.write(json.dumps(entry) + "\n")
        sys.stdout.flush()
