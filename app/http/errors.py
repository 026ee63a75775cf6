"""Every error as `{"detail": [{"loc", "msg", "type"}]}`, with nothing of the transcript in it."""

from collections.abc import Mapping, Sequence

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from typing_extensions import TypedDict

from segmenter import InputError, LimitError
from segmenter.errors import Problem, problems_of

_QUERY_NAMES = ("options", "format", "encoding", "output", "origin", "duration")


class Errors(TypedDict):
    """What is wrong, where, and how to mend it."""

    detail: list[Problem]


class RefusalError(Exception):
    """A request that is turned away for a reason other than its transcript."""

    def __init__(
        self,
        status: int,
        code: str,
        message: str,
        location: Sequence[str] = (),
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self.response = error_response(status, [{"loc": list(location), "msg": message, "type": code}], headers)


def error_response(status: int, problems: list[Problem], headers: Mapping[str, str] | None = None) -> Response:
    return Response(to_json({"detail": problems}), status, headers, "application/json")


def input_response(error: InputError, *, options_in_query: bool) -> Response:
    for problem in error.problems:
        place = problem["loc"]
        if options_in_query and place and place[0] in _QUERY_NAMES:
            problem["loc"] = ["query", *place[place[0] == "options" :]]
        else:
            problem["loc"] = ["body", *place]
    return error_response(413 if isinstance(error, LimitError) else 422, error.problems)


def install_handlers(app: FastAPI) -> None:
    @app.exception_handler(RefusalError)
    async def refused(request: Request, error: RefusalError) -> Response:
        return error.response

    @app.exception_handler(RequestValidationError)
    async def bad_query(request: Request, error: RequestValidationError) -> Response:
        return error_response(422, problems_of(error.errors()))

    @app.exception_handler(HTTPException)
    async def no_route(request: Request, error: HTTPException) -> Response:
        code = str(error.detail).lower().replace(" ", "_")
        message = f"{error.detail}. Send transcripts to POST /segment or POST /segment/file."
        return error_response(error.status_code, [{"loc": ["path"], "msg": message, "type": code}], error.headers)
