"""The optional bearer key."""

from hashlib import sha256
from secrets import compare_digest
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.http.errors import RefusalError

_BEARER = HTTPBearer(auto_error=False, description="Needed only where SEGMENTER_API_KEY is set.")


async def require_key(
    request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]
) -> None:
    """Routes read their own bodies, so this runs before any of one is read."""
    key = request.app.state.settings.api_key
    if key is None:
        return
    sent = given.credentials.strip().encode("latin-1") if given else b""
    # Digests are of one length, so the comparison does not reveal the key's.
    if not compare_digest(sha256(sent).digest(), sha256(key.get_secret_value().encode()).digest()):
        message = "Send the API key in a header: `Authorization: Bearer KEY`."
        raise RefusalError(401, "unauthorized", message, ["header", "authorization"], {"WWW-Authenticate": "Bearer"})
