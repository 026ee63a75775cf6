"""The page: static files that make no outside request."""

from pathlib import Path

from fastapi import APIRouter, HTTPException, Response

STATIC = Path(__file__).parents[2] / "static"
EXAMPLE = STATIC / "example.json"

_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_FILES = {path.name: path.read_bytes() for path in STATIC.iterdir() if path.suffix in _MEDIA_TYPES}

router = APIRouter(include_in_schema=False)


@router.get("/")
async def index() -> Response:
    return await static("index.html")


# Not a mount, which fails behind a gateway that strips the path prefix.
@router.get("/static/{name}")
async def static(name: str) -> Response:
    if name not in _FILES:
        raise HTTPException(404)
    return Response(_FILES[name], headers=_HEADERS, media_type=_MEDIA_TYPES[Path(name).suffix])
