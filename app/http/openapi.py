"""What FastAPI cannot infer about routes that read their own bodies."""

from typing import Any, NotRequired

from fastapi import FastAPI
from pydantic import TypeAdapter
from typing_extensions import TypedDict

from app.http.errors import Errors
from segmenter.formats.writing import WRITERS
from segmenter.schema import Edited, Options, Turns


class SegmentRequest(TypedDict):
    """Turns may overlap, be empty, or come out of order. Times are seconds from any origin."""

    turns: Turns
    options: NotRequired[Options | None]


# Generated clients name their classes after these.
_PUBLISHED_NAMES: dict[type, str] = {SegmentRequest: "Meeting", Errors: "Errors", Edited: "Edited"}
# For each status: what it means, and an example's type and message.
_ERRORS = {
    400: ("The upload was abandoned.", "upload_abandoned", "The request was cut short. Send it again."),
    401: ("The API key is missing or wrong.", "unauthorized", "Send the API key in a header."),
    408: ("The body took too long to arrive.", "upload_timeout", "The body did not arrive within 30 s."),
    413: (
        "The body, the transcript or the answer is over a limit.",
        "too_many_turns",
        "The transcript has 100,001 turns.",
    ),
    415: ("The body is a form, or compressed.", "multipart", "Send the file itself as the body."),
    422: ("The transcript or an option cannot be used.", "missing_start", "This turn has no start, but others have."),
    429: ("The worker is full. Try again after `Retry-After` seconds.", "overloaded", "The service is busy."),
}
_TURNS_EXAMPLE = {
    "turns": [
        {"id": "r1", "speaker": "Ana", "start": 0.0, "end": 24.0, "words": "The battery cost is too high."},
        {"id": "r2", "speaker": "Bo", "start": 26.0, "end": 50.0, "words": "Next up is the launch date."},
    ],
    "options": {"segments": 2},
}
_EDITED_EXAMPLE = {
    "segments": [{"start": 0, "end": 26, "title": "Battery"}, {"start": 26, "end": 50, "title": "Launch"}]
}
_FILE_EXAMPLE = "WEBVTT\n\n00:00:01.000 --> 00:00:04.000\nAna: Next up is the budget.\n"


def _error(status: int) -> dict[str, Any]:
    description, code, message = _ERRORS[status]
    example = {"detail": [{"loc": ["body"] if status not in (401, 415, 429) else [], "msg": message, "type": code}]}
    return {
        "description": description,
        "content": {"application/json": {"schema": _reference(Errors), "example": example}},
    }


def _reference(shape: type) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{_PUBLISHED_NAMES[shape]}"}


def _posting(content: dict[str, Any], success: dict[str, Any]) -> dict[str, Any]:
    responses = {200: success, **{status: _error(status) for status in _ERRORS}}
    responses[429]["headers"] = {"Retry-After": {"schema": {"type": "integer"}}}
    return {"responses": responses, "openapi_extra": {"requestBody": {"required": True, "content": content}}}


def _chapter_file() -> dict[str, Any]:
    warnings = {"description": "A chapter file's warning codes.", "schema": {"type": "string"}}
    return {"headers": {"Segmenter-Warnings": warnings}, "content": {w.media_type: {} for w in WRITERS.values()}}


KEYED: dict[str, Any] = {"responses": {401: _error(401)}}
SEGMENT = _posting(
    {"application/json": {"schema": _reference(SegmentRequest), "example": _TURNS_EXAMPLE}},
    {"description": "A probability for every break, the chosen boundaries, and titled segments."},
)
SEGMENT_FILE = _posting(
    {
        "text/plain": {"schema": {"type": "string"}, "example": _FILE_EXAMPLE},
        "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
    },
    {
        "description": "The answer of `POST /segment` with the turns that were read, or a chapter file.",
        **_chapter_file(),
    },
)
CHAPTERS = _posting(
    {"application/json": {"schema": _reference(Edited), "example": _EDITED_EXAMPLE}},
    {"description": "The chapter file.", **_chapter_file()},
)


def complete(app: FastAPI) -> None:
    """Add the schemas that no signature mentions, and say that the key is optional."""
    document = app.openapi()
    for shape, name in _PUBLISHED_NAMES.items():
        schema = TypeAdapter(shape).json_schema(ref_template="#/components/schemas/{model}")
        document["components"]["schemas"] |= {**schema.pop("$defs"), name: schema | {"title": name}}
    for operation in (operation for path in document["paths"].values() for operation in path.values()):
        operation.get("security", []).append({})
