"""The page and the API docs: static files that make no outside request."""

from pathlib import Path

import fastapi_offline
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import FileResponse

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
        "media-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_FILES = {
    path.relative_to(STATIC).as_posix(): path.read_bytes() for path in STATIC.rglob("*") if path.suffix in _MEDIA_TYPES
}
_SWAGGER_UI = Path(fastapi_offline.__file__).with_name("static")
_SWAGGER_SCRIPT, _SWAGGER_STYLE = "swagger-ui-bundle.js", "swagger-ui.css"

router = APIRouter(include_in_schema=False)


@router.get("/")
async def index() -> Response:
    return await static("index.html")


# Not a mount, which fails behind a gateway that strips the path prefix.
@router.get("/static/{name:path}")
async def static(name: str) -> Response:
    if name not in _FILES:
        raise HTTPException(404)
    return Response(_FILES[name], headers=_HEADERS, media_type=_MEDIA_TYPES[Path(name).suffix])


@router.get("/docs")
async def docs(request: Request) -> Response:
    root = request.app.root_path
    return get_swagger_ui_html(
        title=f"{request.app.title} API",
        openapi_url=f"{root}{request.app.openapi_url}",
        swagger_js_url=f"{root}/docs/{_SWAGGER_SCRIPT}",
        swagger_css_url=f"{root}/docs/{_SWAGGER_STYLE}",
        swagger_favicon_url=f"{root}/static/icon.svg",
        # Swagger UI can show a badge from an online validator.
        swagger_ui_parameters={"validatorUrl": None},
    )


@router.get("/docs/{name}")
async def swagger_ui(name: str) -> Response:
    if name not in (_SWAGGER_SCRIPT, _SWAGGER_STYLE):
        raise HTTPException(404)
    return FileResponse(_SWAGGER_UI / name, media_type=_MEDIA_TYPES[Path(name).suffix])
