"""The `segmenter` command."""

import gc
import sys
from typing import Annotated

import typer

from app.cli import labels, models, segment, serve
from app.cli.stopping import stop_children_on_sigterm
from app.cli.terminal import complain
from segmenter import SegmenterError
from segmenter.engine import VERSION

_TRAINING_LIBRARIES = ("lightgbm", "matplotlib")

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, no_args_is_help=True, rich_markup_mode=None)
cli.command()(serve.serve)
cli.command()(segment.segment)
cli.command()(models.train)
cli.command()(models.evaluate)
cli.command()(labels.label)
cli.command("import")(labels.import_corpus)
cli.command()(models.reproduce)
cli.command()(serve.openapi)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(VERSION)
        raise typer.Exit


@cli.callback()
def _about(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Find the topics of meeting transcripts."""


def main() -> None:
    # Or the interpreter would look through all that was imported for cycles, several times, as it exits.
    gc.freeze()
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    # The server has its own way to stop, which first finishes its requests.
    if sys.argv[1:2] != ["serve"]:
        stop_children_on_sigterm()
    try:
        cli()
    except (SegmenterError, OSError) as error:
        complain(error)
        sys.exit(1)
    except ModuleNotFoundError as error:
        if error.name not in _TRAINING_LIBRARIES:
            raise
        complain(f"This command needs {error.name}. In the project's folder, run: pip install '.[train]'")
        sys.exit(1)
