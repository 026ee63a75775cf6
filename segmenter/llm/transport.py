"""Posting JSON to one address, with retries and a bound on the reply."""

import ssl
from collections.abc import Mapping
from typing import Any

import httpx
from tenacity import RetryCallState, retry, retry_if_exception_type, stop_after_attempt, wait_exponential, wait_random

from segmenter.llm.server import NoReplyError

_CONNECT_SECONDS = 5
# A reasoning model's thoughts can come with its reply.
_MOST_REPLY_BYTES = 2 * 2**20
_TRANSIENT_STATUSES = (408, 409, 429, 500, 502, 503, 504, 529)
_ATTEMPTS = 3
# Rate limits are by the minute. A server that asks for longer has run out of quota.
_LONGEST_RETRY_AFTER = 60
_BACKOFF = wait_exponential(0.25) + wait_random(0, 0.25)


class _TransientError(NoReplyError):
    def __init__(self, reason: str, retry_after: int = 0) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


def _pause(state: RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    return getattr(error, "retry_after", 0) + _BACKOFF(state)


class Transport:
    def __init__(self, url: str, headers: Mapping[str, str]) -> None:
        self._url = url
        self._client = httpx.AsyncClient(
            # A compressed reply could unpack to any size.
            headers={"Accept-Encoding": "identity", **headers},
            timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS),
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=0),
            # The system's authorities, which can include a private one.
            verify=ssl.create_default_context(),
            # Either would send the transcript somewhere that the operator did not name.
            follow_redirects=False,
            trust_env=False,
        )

    @retry(
        retry=retry_if_exception_type(_TransientError), stop=stop_after_attempt(_ATTEMPTS), wait=_pause, reraise=True
    )
    async def post(self, request: Mapping[str, Any]) -> tuple[int, bytes]:
        """The status and the body. Raises `NoReplyError`."""
        body = bytearray()
        try:
            async with self._client.stream("POST", self._url, json=request) as response:
                async for chunk in response.aiter_raw():
                    body += chunk
                    if len(body) > _MOST_REPLY_BYTES:
                        raise NoReplyError("the reply was too long")
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            raise _failure(error) from None
        retry_after = response.headers.get("retry-after", "")[:9]
        seconds = int(retry_after) if retry_after.isdecimal() else 0
        if response.status_code in _TRANSIENT_STATUSES and seconds <= _LONGEST_RETRY_AFTER:
            raise _TransientError(f"the server answered {response.status_code}", seconds)
        return response.status_code, bytes(body)


def _failure(error: BaseException | None) -> NoReplyError:
    while error is not None:
        if isinstance(error, ssl.SSLCertVerificationError):
            return NoReplyError("the server's certificate is not trusted (name its authority in SSL_CERT_FILE)")
        error = error.__cause__ or error.__context__
    return _TransientError("the server could not be reached")
