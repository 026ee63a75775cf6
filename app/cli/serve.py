"""`segmenter serve` and `segmenter openapi`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Option

from app.settings import load_settings

ModelFlag = Annotated[Path | None, Option(help="A file from `segmenter train`. Its method becomes the default.")]


def serve(
    host: Annotated[str | None, Option(help="The address to listen on. [default: 127.0.0.1]")] = None,
    port: Annotated[int | None, Option(help="[default: 8000]")] = None,
    workers: Annotated[int | None, Option(help="Processes; use one a core. [default: 1]")] = None,
    model: ModelFlag = None,
    root_path: Annotated[str | None, Option(help="The path prefix behind a gateway.")] = None,
    max_body_bytes: Annotated[int | None, Option(help="[default: 32 MiB]")] = None,
    max_turns: Annotated[int | None, Option(help="[default: 100000]")] = None,
    max_words: Annotated[int | None, Option(help="[default: 500000]")] = None,
    max_speakers: Annotated[int | None, Option(help="[default: 1000]")] = None,
    max_answer_bytes: Annotated[int | None, Option(help="[default: 64 MiB]")] = None,
) -> None:
    """Run the HTTP service. Settings also come from SEGMENTER_* variables."""
    settings = load_settings(**locals())
    from app.http.workers import run_workers

    run_workers(settings)


def openapi() -> None:
    """Print the OpenAPI specification."""
    from app.http.application import describe_app

    print(json.dumps(describe_app().openapi(), indent=2, ensure_ascii=False))
