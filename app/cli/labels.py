"""`segmenter label` and `segmenter import`: making labelled meetings."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from app.cli.terminal import note
from segmenter import InputError, read_transcript
from segmenter.formats.reading import FormatName
from segmenter.schema import TimeUnit


def label(
    transcript: Annotated[Path, Argument(help="A transcript file with times; with --method, a folder will do.")],
    out: Annotated[Path, Option(help="The labelled meeting to write; with --method, a folder for them.")],
    marks: Annotated[
        list[Path] | None, Argument(help="For each person, a file with a line for each chapter: time, title.")
    ] = None,
    method: Annotated[Literal["llm"] | None, Option(help="The language model labels, in place of marks.")] = None,
    context: Annotated[str | None, Option(metavar="TEXT", help="For the LLM: kind of meeting, names, terms.")] = None,
    format: Annotated[FormatName | None, Option(metavar="NAME", help="Recognised if absent.")] = None,
    encoding: Annotated[str | None, Option(metavar="NAME", help="Such as windows-1253. Guessed if absent.")] = None,
    time_unit: Annotated[TimeUnit | None, Option(help="For formats that do not fix a unit.")] = None,
) -> None:
    """Label meetings, from chapter times or by a language model. Several people's marks are combined by majority."""
    if bool(marks) == bool(method) or (context and not method):
        raise InputError("bad_option", "Name a file of marks, or else give --method llm, with --context if you like.")
    if not marks:
        from app.cli.teaching import label_archive

        label_archive(transcript, out, context=context, format=format, encoding=encoding, time_unit=time_unit)
        return
    from segmenter.datasets.corpora import write_labelled
    from segmenter.datasets.marks import label_meeting

    if out.resolve() in [path.resolve() for path in (transcript, *marks)]:
        raise InputError("bad_output", f"{out} is one of the inputs. Choose another name.")
    try:
        reading = read_transcript(transcript.read_bytes(), format=format, encoding=encoding, time_unit=time_unit)
    except InputError as error:
        raise InputError("bad_file", f"{transcript}: {error}") from None
    for warning in reading.warnings:
        note(f"warning: {transcript}: {warning['message']}")
    topics, agreement, changes = label_meeting(reading.turns, marks)
    for change in changes:
        note(change)
    write_labelled(out, out.stem, topics, reading.turns)
    print(f"Wrote {out}: {len(topics)} topics.")
    if agreement is not None:
        verdict = "agree beyond chance" if agreement.p_value < 0.05 else "do not agree beyond chance"
        print(f"Cochran's Q = {agreement.statistic:.1f}, p = {agreement.p_value:.2g}: the labellers {verdict}.")


def import_corpus(
    corpus: Annotated[Literal["ami", "icsi", "choi"], Argument(help="Whose layout this is.")],
    source: Annotated[Path, Argument(help="The unpacked download, or a folder above it.")],
    out: Annotated[Path, Option(help="The folder for the labelled JSON.")],
) -> None:
    """Turn a public corpus, as its publisher lays it out, into labelled meetings."""
    from segmenter.datasets.importers import import_all

    print(f"Wrote {import_all(corpus, source, out)} files to {out}.")
