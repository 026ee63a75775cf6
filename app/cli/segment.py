"""`segmenter segment`: files to chapters."""

import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

from joblib import Parallel, cpu_count, delayed
from pydantic_core import to_json
from typer import Argument, Exit, Option

from app.cli.folders import STANDARD_INPUT, plan, without_done
from app.cli.serve import ModelFlag
from app.cli.steering import read_agenda, read_json
from app.cli.terminal import chapter_table, complain, describe_error, note, show_calls
from app.settings import load_settings
from segmenter import InputError, LimitError, Limits, Segmenter, SegmenterError, write_chapters
from segmenter.errors import Notice, printable
from segmenter.files import write_atomically
from segmenter.formats.reading import FormatName
from segmenter.formats.writing import WRITERS, options_for
from segmenter.schema import MethodName, Options, TimeUnit, TitleSource, check_options
from segmenter.text.languages.names import code_of

Output = Literal[("table", "json", *WRITERS)]  # type: ignore[valid-type]

# Starting a process takes as long as segmenting this many files.
_FILES_PER_PROCESS = 16


@cache
def _segmenter(model: Path | None, limits: Limits) -> Segmenter:
    return Segmenter(model, limits=limits, llm_progress=show_calls, **load_settings().llm_arguments)


def read_bounded(stream: BinaryIO, most: int) -> bytes:
    data = stream.read(most + 1)
    if len(data) > most:
        raise LimitError(
            "body_too_large", f"The file is over the limit of {most:,} bytes. Raise SEGMENTER_MAX_BODY_BYTES."
        )
    return data


@dataclass(frozen=True)
class Job:
    """What to do with each file."""

    model: Path | None
    limits: Limits
    most_bytes: int
    options: Options
    format: str | None
    encoding: str | None
    output: str
    origin: float | None
    duration: float | None

    def render(self, path: Path) -> tuple[str, list[Notice]]:
        with sys.stdin.buffer if path == STANDARD_INPUT else path.open("rb") as stream:
            data = read_bounded(stream, self.most_bytes)
        result = _segmenter(self.model, self.limits).segment_file(
            data, format=self.format, encoding=self.encoding, **dict(self.options)
        )
        if self.output in WRITERS:
            chapters = write_chapters(result, self.output, origin=self.origin, duration=self.duration)
            return chapters.text, chapters.warnings
        return chapter_table(result) if self.output == "table" else f"{to_json(result).decode()}\n", result["warnings"]

    def run(self, path: Path, target: Path | None) -> tuple[str, list[Notice], str | None]:
        """The text to print, the warnings, and the error if there was one."""
        try:
            text, warnings = self.render(path)
            if target is not None:
                write_atomically(target, text.encode())
        except (SegmenterError, OSError) as error:
            return "", [], describe_error(error).removeprefix(f"{path}: ")
        return "" if target else text, warnings, None


def segment(
    paths: Annotated[list[Path] | None, Argument(metavar="[FILE|FOLDER]...", help="Standard input if absent.")] = None,
    output: Annotated[Output, Option(help="What to write.")] = "table",
    out: Annotated[Path | None, Option(help="A folder for the results. [default: print, or FOLDER/chapters]")] = None,
    format: Annotated[FormatName | None, Option(metavar="NAME", help="Recognised if absent.")] = None,
    encoding: Annotated[str | None, Option(metavar="NAME", help="Such as windows-1253. Guessed if absent.")] = None,
    method: Annotated[MethodName | None, Option(help="`llm` needs SEGMENTER_LLM_URL. [default: rules]")] = None,
    segments: Annotated[int | None, Option(help="Exactly this many chapters.")] = None,
    threshold: Annotated[float | None, Option(help="The least confidence; lower gives more chapters.")] = None,
    min_seconds: Annotated[float | None, Option(help="The shortest chapter.")] = None,
    max_seconds: Annotated[float | None, Option(help="The longest chapter, where a break allows it.")] = None,
    pinned: Annotated[str | None, Option(metavar="JSON|FILE", help="Boundaries and titles to keep.")] = None,
    agenda: Annotated[Path | None, Option(help="A file with an item a line.")] = None,
    live: Annotated[str | None, Option(metavar="true|JSON|FILE", help="`true`, then the last answer's `live`.")] = None,
    ended: Annotated[bool, Option("--ended", help="With --live: the meeting is over.")] = False,
    subtopics: Annotated[bool, Option("--subtopics", help="Also find subtopics.")] = False,
    split_turns: Annotated[bool | None, Option(help="Also look inside long turns. [default: unless JSON]")] = None,
    explain: Annotated[bool, Option("--explain", help="Show the rules behind each boundary.")] = False,
    time_unit: Annotated[TimeUnit | None, Option(help="For formats that do not fix a unit.")] = None,
    titles: Annotated[TitleSource | None, Option(help="`llm` needs SEGMENTER_LLM_URL. [default: phrases]")] = None,
    language: Annotated[str | None, Option(metavar="CODE", help="Such as de or pt-BR. Recognised if absent.")] = None,
    minutes: Annotated[bool, Option("--minutes", help="Also decisions, actions and a summary, by the LLM.")] = False,
    context: Annotated[str | None, Option(metavar="TEXT", help="For the LLM: kind of meeting, names, terms.")] = None,
    origin: Annotated[float | None, Option(help="Seconds to subtract in chapter files.")] = None,
    duration: Annotated[float | None, Option(help="Where the last chapter ends, in seconds.")] = None,
    skip_done: Annotated[bool, Option("--skip-done", help="Skip files whose result is up to date.")] = False,
    model: ModelFlag = None,
    jobs: Annotated[int | None, Option(min=1, help="Processes. [default: up to one a core]")] = None,
) -> None:
    """Find the chapters of transcript files."""
    given = {name: value for name, value in locals().items() if name in Options.model_fields}
    given |= {name: read_json(f"--{name}", given[name]) for name in ("pinned", "live") if given[name] is not None}
    options = options_for(output, check_options(given | {"agenda": agenda and read_agenda(agenda)}))
    if language is not None:
        code_of(language)
    settings = load_settings(model=model)
    job = Job(
        settings.model, settings.limits, settings.max_body_bytes, options, format, encoding, output, origin, duration
    )
    _segmenter(job.model, job.limits)
    if not paths and sys.stdin.isatty():
        raise InputError("no_input", "Name a transcript file or a folder, or pipe one in.")
    work = plan(paths or [STANDARD_INPUT], out, output)
    if skip_done:
        work = without_done(work)
    processes = 1 if STANDARD_INPUT in work else jobs or min(cpu_count(), 1 + len(work) // _FILES_PER_PROCESS)
    outcomes = Parallel(processes, return_as="generator")(delayed(job.run)(*pair) for pair in work.items())
    failures = 0
    for count, ((path, target), (text, warnings, error)) in enumerate(zip(work.items(), outcomes, strict=True), 1):
        if error is not None:
            failures += 1
            complain(f"{path}: {error}")
        elif target is not None:
            note(f"[{count}/{len(work)}] {path} -> {target}")
        elif len(work) > 1 and output == "table":
            text = f"{printable(str(path))}\n{text}\n"
        print(text, end="", flush=True)
        for warning in warnings:
            note(f"warning: {path}: {warning['message']}")
    if failures:
        if len(work) > 1:
            complain(f"{failures} of {len(work)} files failed.")
        raise Exit(1)
