"""Which files `segmenter segment` reads, and where their results go."""

import mimetypes
import os
import stat
from collections.abc import Iterator
from pathlib import Path

from app.cli.terminal import note
from segmenter import InputError
from segmenter.formats.writing import WRITERS

STANDARD_INPUT = Path("-")

_SUFFIXES = {"table": ".chapters.txt", "json": ".chapters.json"} | {n: w.suffix for n, w in WRITERS.items()}
_RESULTS_FOLDER = "chapters"


def plan(paths: list[Path], out: Path | None, output: str) -> dict[Path, Path | None]:
    """Each file, and where its result goes."""
    work: dict[Path, Path | None] = {}
    for path in paths:
        if path.is_dir():
            folder = out or path / _RESULTS_FOLDER
            found = {
                file: folder / f"{file.relative_to(path)}{_SUFFIXES[output]}" for file in transcripts_in(path, folder)
            }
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


def without_done(work: dict[Path, Path | None]) -> dict[Path, Path | None]:
    """The files that have no result yet, or have changed since."""
    if not any(work.values()):
        raise InputError("no_output", "Results that are only printed cannot be skipped. Name a folder with --out.")
    left = {path: target for path, target in work.items() if not _is_done(path, target)}
    if len(left) < len(work):
        note(f"Skipped {len(work) - len(left)} of {len(work)} files, which are already done.")
    return left


def _is_done(path: Path, target: Path | None) -> bool:
    try:
        return target is not None and path.is_file() and target.stat().st_mtime_ns >= path.stat().st_mtime_ns
    except OSError:
        return False


def transcripts_in(folder: Path, results: Path) -> list[Path]:
    """All but hidden files, earlier results, and the recordings themselves."""
    files = sorted(_walk(folder, set()))
    names = {file.name for file in files}
    own_folder = None if results.resolve() == folder.resolve() else results.resolve()

    def is_result(file: Path) -> bool:
        """It has a result's suffix, and is named after a file here or lies where results go."""
        stem = next((file.name.removesuffix(s) for s in _SUFFIXES.values() if file.name.endswith(s)), None)
        if stem is None:
            return False
        return (
            stem in names
            or _RESULTS_FOLDER in file.relative_to(folder).parts
            or own_folder in Path(os.path.realpath(file)).parents
        )

    return [file for file in files if not _is_media(file) and not is_result(file)]


def _is_media(file: Path) -> bool:
    return (mimetypes.guess_type(file.name)[0] or "").startswith(("audio/", "video/", "image/"))


def _walk(folder: Path, seen: set[str]) -> Iterator[Path]:
    """Links are followed. What cannot be opened is given as a file, so that its error is told with the others."""
    if (real := os.path.realpath(folder)) in seen:
        note(f"warning: {folder}: skipped, as it leads to a folder that is already read.")
        return
    seen.add(real)
    try:
        # Links come last, so that a folder is read under its own name.
        entries = sorted(os.scandir(folder), key=lambda entry: (entry.is_symlink(), entry.name))
    except OSError:
        yield folder
        return
    # `~$` is the lock that Word keeps beside an open document.
    for path in (Path(entry) for entry in entries if not entry.name.startswith((".", "~$"))):
        try:
            mode = path.stat().st_mode
        except OSError:
            mode = stat.S_IFREG
        if stat.S_ISDIR(mode):
            yield from _walk(path, seen)
        elif stat.S_ISREG(mode):
            yield path
        else:
            note(f"warning: {path}: skipped, as it is neither a file nor a folder.")
