"""The routes that segment, and that write chapters."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import ConfigDict, Field
from pydantic_core import to_json

from app.http import openapi
from app.http.auth import require_key
from app.http.errors import RefusalError, input_response
from segmenter import FileResult, InputError, Result, Segmenter, write_chapters
from segmenter.engine import steps_for_file, steps_for_turns
from segmenter.errors import shorten
from segmenter.formats.reading import FormatName
from segmenter.formats.writing import ChapterFormat, OutputName, Recording, check_edited, options_for
from segmenter.json_input import parse_json
from segmenter.llm.conversation import Steps
from segmenter.schema import Edited, QueryOptions, check_options
from segmenter.transcript.validation import ignored_keys

router = APIRouter(dependencies=[Depends(require_key)])

_OTHER_ROUTE = "A file as another tool saved it goes to POST /segment/file."


class FileQuery(Recording, QueryOptions):
    model_config = ConfigDict(extra="forbid")

    format: FormatName | None = Field(default=None, description="Recognised if absent.")
    encoding: str | None = Field(default=None, max_length=40, description="Such as `windows-1253`. Guessed if absent.")
    output: OutputName = Field(
        default="json", description="A generated client expects JSON here: it gets the others from `POST /chapters`."
    )


@router.post("/segment", operation_id="segment", response_model=Result, **openapi.SEGMENT)
async def segment(request: Request) -> Response:
    """Find the topics of a meeting, given as turns."""
    if request.query_params:
        message = "This route takes no query parameters. Put options under `options` in the body."
        raise RefusalError(422, "extra_forbidden", message, ["query", shorten(next(iter(request.query_params)))])
    return await _admit(request, _answer_turns)


@router.post("/segment/file", operation_id="segment_file", response_model=FileResult, **openapi.SEGMENT_FILE)
async def segment_file(request: Request, query: Annotated[FileQuery, Query()]) -> Response:
    """Find the topics of a transcript file, sent as its tool saved it, whatever the Content-Type."""
    return await _admit(request, partial(_answer_file, query=query))


class ChaptersQuery(Recording):
    model_config = ConfigDict(extra="forbid")

    output: ChapterFormat = Field(description="All but `markdown` need times.")


@router.post("/chapters", operation_id="chapters", response_class=PlainTextResponse, **openapi.CHAPTERS)
async def chapters(request: Request, query: Annotated[ChaptersQuery, Query()]) -> Response:
    """Write segments, edited or as they came, as a chapter file."""
    return await _admit(request, lambda _, body: _answer_segments(body, query))


def _answer_segments(body: bytes, query: ChaptersQuery) -> Response:
    try:
        return _as_chapter_file(check_edited(parse_json(body)), query)
    except InputError as error:
        return input_response(error, options_in_query=False)


async def _admit(request: Request, answer: Any) -> Response:
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        message = "Send the file itself as the body, not a form: curl --data-binary @meeting.vtt URL/segment/file"
        raise RefusalError(415, "multipart", message, ["header", "content-type"])
    if request.headers.get("content-encoding", "identity").lower() != "identity":
        raise RefusalError(415, "content_encoding", "Send the body uncompressed.", ["header", "content-encoding"])
    response: Response = await request.app.state.admission.run(request, partial(answer, request.app.state.segmenter))
    return response


def _answer_turns(segmenter: Segmenter, body: bytes) -> Steps[Response]:
    try:
        document = _document(body)
        options = check_options({} if document.get("options") is None else document["options"], strict=True)
        result = yield from steps_for_turns(segmenter, document["turns"], dict(options))
    except InputError as error:
        return input_response(error, options_in_query=False)
    result["warnings"] += ignored_keys(document, ("turns", "options"))
    return _as_json(result)


def _as_json(result: Result) -> Response:
    return Response(to_json(result), media_type="application/json")


def _document(body: bytes) -> dict[str, Any]:
    try:
        document = parse_json(body)
    except InputError as error:
        error.problems[0]["msg"] += f" {_OTHER_ROUTE}"
        raise
    if not isinstance(document, dict) or document.get("turns") is None:
        raise InputError("missing", f'Send an object with turns: {{"turns": [...]}}. {_OTHER_ROUTE}', ["turns"])
    return document


def _answer_file(segmenter: Segmenter, body: bytes, query: FileQuery) -> Steps[Response]:
    options = options_for(query.output, query).model_dump(include={*QueryOptions.model_fields})
    # A chapter file that cannot be written is refused before any wait for a language model.
    write = partial(write_chapters, output=query.output, origin=query.origin, duration=query.duration)
    precheck = None if query.output == "json" else write
    try:
        result = yield from steps_for_file(segmenter, body, options, query.format, query.encoding, precheck)
    except InputError as error:
        return input_response(error, options_in_query=True)
    return _as_json(result) if query.output == "json" else _as_chapter_file(result, query)


def _as_chapter_file(result: Result | Edited, query: FileQuery | ChaptersQuery) -> Response:
    try:
        written = write_chapters(result, query.output, origin=query.origin, duration=query.duration)
    except InputError as error:
        return input_response(error, options_in_query=True)
    codes = ", ".join(dict.fromkeys(warning["code"] for warning in written.warnings))
    return Response(written.text, media_type=written.media_type, headers={"Segmenter-Warnings": codes} if codes else {})
