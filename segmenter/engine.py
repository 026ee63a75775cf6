"""The library's entry point: turns in, topics out."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar, Unpack, get_args

from segmenter.chapters.answer import list_boundaries, list_breaks, list_segments
from segmenter.chapters.filing import Filing
from segmenter.chapters.llm.prompts import list_questions
from segmenter.chapters.llm.replies import Said
from segmenter.chapters.llm.rewriting import Rewriting, TitleProgress
from segmenter.chapters.llm.server import ModelServer
from segmenter.chapters.reasons.why import add_why
from segmenter.chapters.size import refuse_large_result, weigh_turns
from segmenter.chapters.titles.titler import Titler, shipped_titler
from segmenter.errors import InputError, ModelError, Notice
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.formats.readers.native import with_text
from segmenter.formats.reading import read_transcript
from segmenter.limits import Limits
from segmenter.methods.model_file import Model, fingerprint, load_model, shipped_model
from segmenter.methods.outline import outline
from segmenter.schema import Description, FileResult, MethodName, Options, OptionValues, Result, check_options
from segmenter.text.languages.names import UNDETERMINED
from segmenter.text.languages.recognition import recogniser_for
from segmenter.transcript.building import build_transcript
from segmenter.transcript.splitting import split_long_turns
from segmenter.transcript.units import Transcript
from segmenter.transcript.warnings import advise, no_cues, unmet

VERSION = version("segmenter")

_SAMPLE = [{"speaker": n % 2, "start": 30 * n, "end": 30 * n + 5, "words": "Okay, the budget."} for n in range(9)]
_NO_MODEL_SERVER = (
    "No language model is set. Leave this option out, or set SEGMENTER_LLM_URL and SEGMENTER_LLM_MODEL "
    "(in the library, llm_url and llm_model)."
)

Answer = TypeVar("Answer", bound=Result)


@dataclass(frozen=True)
class Draft(Generic[Answer]):
    """An answer that is whole but for a language model's part, so that the service can wait for that apart."""

    result: Answer
    rewriting: Rewriting | None

    def finish(self) -> Answer:
        if self.rewriting:
            self.rewriting.wait()
        return self.result


class Segmenter:
    """Finds the topics of meetings. Make one and keep it; threads may share it.

    `model` is a file from `segmenter train`. It replaces the shipped model of its method, which
    becomes the default. Raises `ModelError`.

    `llm_url`, `llm_model` and `llm_key` name a chat-completions server for `titles="llm"`. A meeting
    waits at most `llm_seconds` for it, at most `llm_calls` calls are in flight, and `llm_progress` is
    told how many chapters are done, of how many. A bad value raises `InputError`.
    """

    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        *,
        limits: Limits | None = None,
        llm_url: str | None = None,
        llm_model: str | None = None,
        llm_key: str | None = None,
        llm_seconds: float = 600,
        llm_calls: int = 4,
        llm_progress: TitleProgress | None = None,
    ) -> None:
        self._server = ModelServer(llm_url, llm_model or "", llm_key, llm_seconds, llm_calls) if llm_url else None
        self._progress = llm_progress
        own = None if model is None else load_model(Path(model))
        self._default: MethodName = own.method.name if own else "rules"
        self._models: dict[MethodName, Model] = {
            name: own if own and name == self._default else shipped_model(name) for name in get_args(MethodName)
        }
        self._limits = limits or Limits()
        self._agenda_weights = (own and own.agenda) or shipped_model("rules").agenda
        self._titler = shipped_titler()
        self._titler_digest = (own if own and own.titler else shipped_model("rules")).titler_digest
        if own:
            try:
                self._titler = Titler.from_plain(own.titler) if own.titler else self._titler
                self._segment(_SAMPLE, Options(explain=True, segments=2, subtopics=own.method.depth > 1), Limits())
            except Exception:  # A file can unpickle and still hold anything.
                raise ModelError(f"The model {model} is damaged, or from a newer release.") from None

    def segment(self, turns: Sequence[Mapping[str, Any]], **options: Unpack[OptionValues]) -> Result:
        """The answer of `POST /segment` for these turns and options. Raises `InputError`."""
        return draft_turns(self, turns, options).finish()

    def _segment(
        self, turns: Sequence[Mapping[str, Any]], chosen: Options, limits: Limits, echoed_bytes: int = 0
    ) -> Draft[Result]:
        if chosen.titles == "llm" and not self._server:
            raise InputError("llm_not_set", _NO_MODEL_SERVER, ["options", "titles"])
        name = chosen.method or self._default
        method = self._models[name].method
        transcript, warnings = _read(turns, chosen, limits, method.recipe)
        plan = outline(Meeting(transcript, method.recipe), method, chosen, self._agenda_weights)
        refuse_large_result(plan, chosen, limits, echoed_bytes)
        meeting, transcript, levels = plan.meeting, plan.meeting.transcript, plan.levels
        warnings += unmet(transcript, levels[0].breaks, chosen)
        breaks = list_breaks(meeting, levels[0], bool(chosen.explain))
        talk = self._titler.read(transcript, method.recipe.tokeniser_for(transcript.language))
        segments, placed = list_segments(talk, levels, self._titler, chosen.titles != "none")
        boundaries = list_boundaries(meeting, levels, breaks, bool(chosen.explain))
        if chosen.explain:
            add_why(plan, boundaries, segments)
        result: Result = {
            "breaks": breaks,
            "boundaries": boundaries,
            "segments": segments,
            "language": transcript.language.code if transcript.language else UNDETERMINED,
            "model": {"method": name, "version": self._version(name)},
            "warnings": warnings,
        }
        filing = Filing(result, plan, chosen)
        if not (self._server and chosen.titles == "llm"):
            return Draft(result, None)
        questions, said = list_questions(talk, placed), Said(talk, self._titler)
        return Draft(result, Rewriting(self._server, questions, said, warnings, filing.settle, self._progress))

    def segment_file(
        self,
        data: bytes | str,
        *,
        format: str | None = None,
        encoding: str | None = None,
        **options: Unpack[OptionValues],
    ) -> FileResult:
        """The JSON answer of `POST /segment/file` for a file's content. Raises `InputError`."""
        return draft_file(self, data, options, format, encoding).finish()

    def describe(self) -> Description:
        """Each method's version, defaults and rules, the sources of titles, and the limits."""
        return {
            "default_method": self._default,
            "methods": {
                name: {
                    "version": self._version(name),
                    "defaults": {"threshold": model.method.threshold, "min_seconds": model.method.min_seconds},
                    "rules": model.method.describe(),
                }
                for name, model in self._models.items()
            },
            "titles": ["phrases", "llm", "none"] if self._server else ["phrases", "none"],
            "limits": asdict(self._limits),
        }

    def _version(self, name: MethodName) -> str:
        return f"{VERSION}+{fingerprint([self._models[name].digest, self._titler_digest, self._agenda_weights])}"


def _read(
    turns: Sequence[Mapping[str, Any]], options: Options, limits: Limits, recipe: Recipe
) -> tuple[Transcript, list[Notice]]:
    """The transcript as this recipe reads it, and the warnings about it."""
    recogniser = recogniser_for(options)
    # A model that records no language reads all alike, and only its titles follow the meeting's.
    reads_alike = recipe.language is None
    whole = build_transcript(turns, options.time_unit, limits, recipe.tokeniser, None if reads_alike else recogniser)
    language = recogniser(whole.words) if reads_alike else whole.language
    warnings = [*whole.warnings, *advise(whole, bool(options.split_turns))]
    if not recipe.has_cues_for(language):
        warnings.append(no_cues(language, reads_alike))
    transcript = split_long_turns(whole, recipe.splitting) if options.split_turns else whole
    return replace(transcript, language=language), warnings


def draft_turns(segmenter: Segmenter, turns: Sequence[Mapping[str, Any]], options: Mapping[str, Any]) -> Draft[Result]:
    return segmenter._segment(turns, check_options(options), segmenter._limits)


def draft_file(
    segmenter: Segmenter, data: bytes | str, options: Mapping[str, Any], format: str | None, encoding: str | None
) -> Draft[FileResult]:
    unit = check_options(options).time_unit
    reading = read_transcript(data, format=format, encoding=encoding, time_unit=unit, limits=segmenter._limits)
    chosen, limits = check_options({**options, "time_unit": "s"}), segmenter._limits
    draft = segmenter._segment(reading.turns, chosen, limits, weigh_turns(reading.turns, limits))
    # In place, since a language model's warning is yet to be added to this list.
    draft.result["warnings"][:0] = reading.warnings
    turns = [*map(with_text, reading.turns)] if reading.format == "json" else reading.turns
    return Draft({**draft.result, "format": reading.format, "turns": turns}, draft.rewriting)


def warm_up(segmenter: Segmenter, turns: Sequence[Mapping[str, Any]]) -> None:
    """Run a sample through the code and the caches. It is ours, so the caller's limits do not apply."""
    segmenter._segment(turns, Options(), Limits())
