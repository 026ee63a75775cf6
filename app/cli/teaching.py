"""`segmenter label --method llm`: a language model labels an archive, for a fast model to learn from."""

from pathlib import Path
from typing import Any

from pydantic_core import to_json
from typer import Exit

from app.cli.folders import transcripts_in, without_done
from app.cli.segment import read_bounded
from app.cli.terminal import complain, describe_error, note, stopwatch
from app.settings import load_settings
from segmenter import FileResult, InputError, Segmenter, SegmenterError
from segmenter.files import write_atomically
from segmenter.method_names import LLM_METHOD

# After this many meetings in a row that the model could not label, the fault is the server's.
_MOST_FAILURES = 3


def label_archive(source: Path, out: Path, **options: Any) -> None:
    """Files whose labels are up to date are skipped, so a second run resumes the first."""
    settings = load_settings()
    if not settings.llm_url:
        raise InputError("llm_not_set", "No language model is set. Set SEGMENTER_LLM_URL and SEGMENTER_LLM_MODEL.")
    segmenter = Segmenter(settings.model, limits=settings.limits, **settings.llm_arguments)
    work, progress = without_done(_plan(source, out)), stopwatch()
    failed = in_a_row = 0
    for count, (path, target) in enumerate(work.items(), 1):
        try:
            with path.open("rb") as stream:
                data = read_bounded(stream, settings.max_body_bytes)
            result = segmenter.segment_file(data, method=LLM_METHOD, split_turns=True, subtopics=True, **options)
            _write(result, path, target or out, settings.llm_model)
            progress(f"{count}/{len(work)} {path} -> {target}: {len(result['segments'])} chapters")
            in_a_row = 0
        except (SegmenterError, OSError) as error:
            complain(f"{path}: {describe_error(error).removeprefix(f'{path}: ')}")
            failed, in_a_row = failed + 1, in_a_row + isinstance(error, _UnlabelledError)
            if in_a_row == _MOST_FAILURES:
                failed += len(work) - count
                break
    if failed:
        complain(f"{failed} of {len(work)} files are not labelled. Run this again to try only those.")
        raise Exit(1)


class _UnlabelledError(SegmenterError):
    """The language model failed on a meeting."""


def _plan(source: Path, out: Path) -> dict[Path, Path | None]:
    """Labels go in one flat folder, which training reads as one corpus."""
    folder, own = source if source.is_dir() else source.parent, out.resolve()
    if own == folder.resolve() or out.is_file():
        raise InputError("bad_output", f"{out}: name a folder of their own for the labelled meetings.")
    files = transcripts_in(source, out) if source.is_dir() else [source]
    work: dict[Path, Path | None] = {
        file: out / f"{'--'.join(file.relative_to(folder).parts)}.json"
        for file in files
        if own not in file.resolve().parents
    }
    if not work:
        raise InputError("no_input", f"{source}: there are no transcripts in this folder.")
    return work


def _write(result: FileResult, path: Path, target: Path, model: str | None) -> None:
    """A meeting with any built-in chapter is not written: it would teach the rules their own mistakes."""
    if any(segment["title_source"] != "llm" for segment in result["segments"]):
        reasons = [warning["message"] for warning in result["warnings"] if warning["code"] == "llm_fallback"]
        raise _UnlabelledError(" ".join(["The language model did not label all of it.", *reasons]))
    for warning in result["warnings"]:
        note(f"warning: {path}: {warning['message']}")
    starts = [
        (result["segments"][0]["turns"][0], 0, 1),
        *((b["turn"], b["word"], b["level"]) for b in result["boundaries"]),
    ]
    parts = [part for segment in result["segments"] for part in (segment, *segment["subtopics"][1:])]
    topics = [
        {
            "turn": turn,
            "word": word,
            "start": part["start"],
            "level": level,
            "kind": part["kind"],
            "title": part["title"],
        }
        for (turn, word, level), part in zip(starts, parts, strict=True)
    ]
    labelled = {"id": target.stem, "labels": f"model-labelled by {model}", "language": result["language"]}
    write_atomically(target, to_json(labelled | {"topics": topics, "turns": result["turns"]}) + b"\n")
