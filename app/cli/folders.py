"""Which files `segmenter segment` reads, and where their results go."""

import mimetypes
from collections.abc import Iterator
from pathlib import Path

from segmenter import InputError
from segmenter.formats.writing import WRITERS

STANDARD_INPUT = Path("-")

_SUFFIXES = {"table": ".chapters.txt", "json": ".chapters.json"} | {n: w.SUFFIX for n, w in WRITERS.items()}
_RESULTS_FOLDER = "chapters"


def plan(paths: list[Path], out: Path | None, output: str) -> dict[Path, Path | None]:
    """Each file, and where its result goes."""
    work: dict[Path, Path | None] = {}
    for path in paths:
        if path.is_dir():
            folder = out or path / _RESULTS_FOLDER
            found = {file: folder / f"{file.relative_to(path)}{_SUFFIXES[output]}" for file in _transcripts_in(path)}
            if not found:
                raise InputError("no_input", f"{path}: there are no transcripts in this folder.")
            work |= found
        else:
            name = "stdin" if path == STANDARD_INPUT else path.name
            work[path] = out and out / f"{name}{_SUFFIXES[output]}"
    targets = [target for target in work.values() if target]
    if len(set(targets)) < len(targets):
        raise InputError(
            "same_name", "Two files have the same name, and so would their results. Name their parent folder."
        )
    if len(work) - len(targets) > 1 and output in WRITERS:
        raise InputError("many_files", "Each file makes its own chapter file. Name a folder for them with --out.")
    return work


def _transcripts_in(folder: Path) -> Iterator[Path]:
    """All but hidden files, earlier results, and the recordings themselves."""
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        is_media = (mimetypes.guess_type(path.name)[0] or "").startswith(("audio/", "video/", "image/"))
        if path.is_file() and not (hidden or is_media or path.name.endswith(tuple(_SUFFIXES.values()))):
            yield path
