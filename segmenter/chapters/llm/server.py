"""A server that speaks OpenAI's chat-completions protocol. It is the only place that a transcript is ever sent."""

import asyncio
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from segmenter.errors import InputError

if TYPE_CHECKING:
    import httpx

Messages = list[dict[str, str]]

_ROUTE = "/chat/completions"
_CONNECT_SECONDS = 5
_MOST_REPLY_TOKENS = 200
_MOST_REPLY_BYTES = 65_536


class NoReplyError(Exception):
    """Why there is no reply, in our own words: the server's could quote the transcript or the key."""


@dataclass(frozen=True)
class ModelServer:
    """`seconds` bounds one meeting's wait, and `calls` the calls in flight over all meetings."""

    url: str
    model: str
    key: str | None = field(repr=False)
    seconds: float
    calls: int

    def __post_init__(self) -> None:
        faults = {
            "url": not _is_address(self.url) and "Give an address such as http://localhost:11434/v1, with no password",
            "model": not self.model and "Name the model that the server should use",
            "key": self.key and not all(" " < letter <= "~" for letter in self.key) and "Use visible ASCII only",
            "seconds": not self.seconds > 0 and "Give a number above 0",
            "calls": self.calls < 1 and "Give 1 or more",
        }
        for name, fault in faults.items():
            if fault:
                raise InputError("bad_setting", f"SEGMENTER_LLM_{name.upper()} (llm_{name}): {fault}.")

    @cached_property
    def _endpoint(self) -> str:
        parts = urlsplit(self.url)
        return parts._replace(path=(parts.path.rstrip("/") or "/v1").removesuffix(_ROUTE) + _ROUTE).geturl()

    @cached_property
    def _slots(self) -> asyncio.Semaphore:
        return asyncio.Semaphore(self.calls)

    @cached_property
    def _client(self) -> "httpx.AsyncClient":
        import ssl

        import httpx

        # A compressed reply could unpack to any size.
        headers = {"Accept-Encoding": "identity"} | ({"Authorization": f"Bearer {self.key}"} if self.key else {})
        return httpx.AsyncClient(
            headers=headers,
            timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS),
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=0),
            # The system's authorities, which can include a private one.
            verify=ssl.create_default_context(),
            # Either would send the transcript somewhere that the operator did not name.
            follow_redirects=False,
            trust_env=False,
        )

    async def ask(self, messages: Messages) -> str:
        """The model's reply. Always call this on the same event loop. Raises `NoReplyError`."""
        import httpx

        request = {"model": self.model, "messages": messages, "temperature": 0, "max_tokens": _MOST_REPLY_TOKENS}
        body = bytearray()
        try:
            async with self._slots, self._client.stream("POST", self._endpoint, json=request) as response:
                if response.status_code != httpx.codes.OK:
                    raise NoReplyError(f"the server answered {response.status_code}")
                async for chunk in response.aiter_raw():
                    body += chunk
                    if len(body) > _MOST_REPLY_BYTES:
                        raise NoReplyError("the reply was too long")
        except (httpx.HTTPError, httpx.InvalidURL, OSError):
            raise NoReplyError("the server could not be reached") from None
        return _content(bytes(body))


def _content(body: bytes) -> str:
    try:
        content = json.loads(body)["choices"][0]["message"]["content"]
    except (ValueError, LookupError, TypeError, RecursionError):
        content = None
    if not isinstance(content, str):
        raise NoReplyError("the reply was not a chat completion")
    return content


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        is_plain = url.isprintable() and " " not in url and "@" not in parts.netloc
        return is_plain and parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
