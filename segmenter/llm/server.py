"""A server that speaks OpenAI's chat-completions protocol. It is the only place that a transcript is ever sent."""

import asyncio
import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from segmenter.errors import InputError

if TYPE_CHECKING:
    from segmenter.llm.transport import Transport

DEFAULT_WORDS = 16_000
FEWEST_WORDS = 200

_ROUTE = "/chat/completions"
# Servers refuse a parameter that they do not know, and a prompt that is too long, with one of these.
_REFUSED = (400, 413, 422)
# No model's context is smaller. A lower count is of a cached prompt, or of nothing.
_SMALLEST_CONTEXT = 1000
_TOO_LONG = "the prompt was too long for the model (lower SEGMENTER_LLM_WORDS, or give the model more context)"


class Question(NamedTuple):
    """Our instructions, the caller's material, and the JSON schema of the reply."""

    instructions: str
    material: str
    schema: Mapping[str, Any]


class NoReplyError(Exception):
    """Why there is no reply, in our own words: the server's could quote the transcript or the key."""


@dataclass(frozen=True)
class ModelServer:
    """`seconds` bounds one meeting's wait, `calls` the calls in flight over all meetings, and `words` one call."""

    url: str
    model: str
    key: str | None = field(repr=False)
    seconds: float
    calls: int
    words: int
    parameters: Mapping[str, Any]
    # Replies, and their tokens as the server counts them.
    usage: Counter[str] = field(default_factory=Counter, init=False)
    # Our optional parameters that this server has been found not to take.
    _unsupported: set[str] = field(default_factory=set, init=False)

    def __post_init__(self) -> None:
        faults = {
            "url": not _is_address(self.url) and "Give an address such as http://localhost:11434/v1, with no password",
            "model": not self.model and "Name the model that the server should use",
            "key": self.key and not all(" " < letter <= "~" for letter in self.key) and "Use visible ASCII only",
            "seconds": not self.seconds > 0 and "Give a number above 0",
            "calls": self.calls < 1 and "Give 1 or more",
            "words": self.words < FEWEST_WORDS and f"Give {FEWEST_WORDS} or more",
            "parameters": not _are_parameters(self.parameters) and "Give a JSON object, without `messages` or `stream`",
        }
        for name, fault in faults.items():
            if fault:
                raise InputError("bad_setting", f"SEGMENTER_LLM_{name.upper()} (llm_{name}): {fault}.")

    @cached_property
    def _transport(self) -> "Transport":
        # Most processes never call a model, and need not wait for its libraries to load.
        from segmenter.llm.transport import Transport

        parts = urlsplit(self.url)
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        if self.key and "api-version=" in parts.query:
            # Azure's dated route takes a key in this header, and only an Entra token as a bearer.
            headers["api-key"] = self.key
        path = (parts.path.rstrip("/") or "/v1").removesuffix(_ROUTE) + _ROUTE
        return Transport(parts._replace(path=path).geturl(), headers)

    @cached_property
    def _slots(self) -> asyncio.Semaphore:
        return asyncio.Semaphore(self.calls)

    async def ask(self, question: Question) -> dict[str, Any]:
        """The model's reply. Always call this on the same event loop. Raises `NoReplyError`."""
        async with self._slots:
            body = await self._negotiate(question)
        try:
            completion = json.loads(body)
            choice, usage = completion["choices"][0], completion.get("usage") or {}
            content, finish_reason = choice["message"].get("content"), choice.get("finish_reason")
            read, written = (int(usage.get(key) or 0) for key in ("prompt_tokens", "completion_tokens"))
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            raise NoReplyError("the reply was not a chat completion") from None
        self.usage.update(replies=1, prompt_tokens=read, reply_tokens=written)
        if finish_reason == "length":
            raise NoReplyError("the reply was cut off (raise the server's limit, or lower SEGMENTER_LLM_WORDS)")
        if finish_reason == "content_filter" or choice["message"].get("refusal"):
            raise NoReplyError("the model refused")
        # Ollama cuts a long prompt without saying so. A whole one has at least a token for each word.
        if _SMALLEST_CONTEXT <= read < question.material.count(" "):
            raise NoReplyError(_TOO_LONG)
        return _json_object(content)

    async def _negotiate(self, question: Question) -> bytes:
        """Ask again without a parameter that is refused. No token limit is sent, since thinking would use it up."""
        schema = {"name": "reply", "strict": True, "schema": question.schema}
        optional = {"temperature": 0, "response_format": {"type": "json_schema", "json_schema": schema}}
        messages = [
            {"role": "system", "content": question.instructions},
            {"role": "user", "content": question.material},
        ]
        left_out = {*self._unsupported, *self.parameters}
        while True:
            sent = {name: value for name, value in optional.items() if name not in left_out}
            request = {"model": self.model, "messages": messages, **sent, **self.parameters}
            status, body = await self._transport.post({k: v for k, v in request.items() if v is not None})
            if status == 200:
                self._unsupported.update(left_out)
                return body
            named = [name for name in sent if name.encode() in body]
            if status in _REFUSED and not named and (status == 413 or b"context" in body.lower()):
                raise NoReplyError(_TOO_LONG)
            if status not in _REFUSED or not sent:
                raise NoReplyError(f"the server answered {status}")
            # Where the server names neither, structured output is the likelier cause.
            left_out.add((named or [*sent])[-1])


def _json_object(content: object) -> dict[str, Any]:
    """The object in a reply, which may follow the model's thinking or stand in a code fence.

    >>> _json_object('<think>{"title": "No"}</think> Here: ```json {"title": "Brakes"} ```')
    {'title': 'Brakes'}
    """
    if isinstance(content, list):
        content = "".join(str(part.get("text", "")) for part in content if isinstance(part, dict))
    text = content.strip() if isinstance(content, str) else ""
    if not text.startswith("{"):
        text = text.rpartition("</think>")[2].partition("<think>")[0]
    try:
        reply: dict[str, Any] = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0]
    except (ValueError, RecursionError):
        raise NoReplyError("the reply held no JSON") from None
    return reply


def _are_parameters(parameters: object) -> bool:
    try:
        json.dumps(parameters, allow_nan=False)
    except (TypeError, ValueError):
        return False
    return isinstance(parameters, dict) and "messages" not in parameters and not parameters.get("stream")


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        is_plain = url.isprintable() and " " not in url and "@" not in parts.netloc
        return is_plain and parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
