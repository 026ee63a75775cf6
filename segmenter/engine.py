"""The library's entry point: turns in, topics out."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from segmenter.chapters.answer import Placed, list_boundaries, list_breaks, list_segments
from segmenter.chapters.filing import file_chapters
from segmenter.chapters.final import next_live, restore_final
from segmenter.chapters.reasons.why import add_why
from segmenter.chapters.size import refuse_large_result, weigh_turns
from segmenter.chapters.titler import load_titler
from segmenter.chapters.writeup import WriteUp
from segmenter.errors import InputError, ModelError, Notice
from segmenter.features.meeting import Meeting
from segmenter.features.recipe import Recipe
from segmenter.formats.readers.native import with_text
from segmenter.formats.reading import read_transcript
from segmenter.limits import Limits
from segmenter.llm.conversation import Conversation, Progress, Steps, finish
from segmenter.llm.prompts import Briefing
from segmenter.llm.server import DEFAULT_WORDS, ModelServer
from segmenter.method_names import DEFAULT_METHOD, LLM_METHOD, METHODS, MethodName
from segmenter.methods.model_file import Model, fingerprint, load_model, shipped_model
from segmenter.methods.outline import Outline, decode, score
from segmenter.methods.proposal import propose
from segmenter.schema import (
    Description,
    Edited,
    FileResult,
    MethodDescription,
    Options,
    OptionValues,
    Result,
    check_options,
)
from segmenter.text.languages.names import UNDETERMINED
from segmenter.text.languages.recognition import recogniser_for
from segmenter.transcript.building import build_transcript
from segmenter.transcript.splitting import split_long_turns
from segmenter.transcript.units import Transcript
from segmenter.transcript.warnings import advise, no_cues, unmet

VERSION = version("segmenter")

Turns = Sequence[Mapping[str, Any]]
# It is shown a meeting as one segment, before a language model is asked, and may refuse it with `InputError`.
Precheck = Callable[[Edited], object]

_SAMPLE = [{"speaker": n % 2, "start": 30 * n, "end": 30 * n + 5, "words": "Okay, the budget."} for n in range(9)]
_NO_MODEL_SERVER = (
    "No language model is set. Leave this option out, or set SEGMENTER_LLM_URL and SEGMENTER_LLM_MODEL "
    "(in the library, llm_url and llm_model)."
)
_IDLE_CONTEXT = 'Only a language model reads this. Add method "llm", titles "llm" or minutes, or leave it out.'


class Segmenter:
    """Finds the topics of meetings. Make one and keep it; threads may share it.

    `model` is a file from `segmenter train`. It replaces the shipped model of its method, which
    becomes the default. Raises `ModelError`.

    `llm_url`, `llm_model` and `llm_key` name a chat-completions server. A call holds at most `llm_words` of
    talk, and `llm_parameters` are merged into it. A meeting waits at most `llm_seconds`, at most `llm_calls`
    calls are in flight, and `llm_progress` is told how many are done, of how many. A bad value raises `InputError`.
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
        llm_progress: Progress | None = None,
        llm_words: int = DEFAULT_WORDS,
        llm_parameters: dict[str, Any] | None = None,
    ) -> None:
        settings = (llm_key, llm_seconds, llm_calls, llm_words, llm_parameters or {})
        self._server = ModelServer(llm_url, llm_model or "", *settings) if llm_url else None
        self._progress = llm_progress
        self._limits = limits or Limits()
        self._own = own = shipped_model(DEFAULT_METHOD) if model is None else load_model(Path(model))
        self._agenda_weights = own.agenda or shipped_model(DEFAULT_METHOD).agenda
        self._titled_by = own if own.titler else shipped_model(DEFAULT_METHOD)
        try:
            self._titler = load_titler(self._titled_by.titler or {})
            if model is not None:
                trial = Options(explain=True, segments=2, subtopics=own.method.depth > 1, agenda=["Budget"])
                finish(self._steps(_SAMPLE, trial, Limits()))
        except Exception:  # A file can unpickle and still hold anything.
            raise ModelError(f"The model {model} is damaged, or from a newer release.") from None

    def segment(self, turns: Turns, **options: Unpack[OptionValues]) -> Result:
        """The answer of `POST /segment` for these turns and options. Raises `InputError`."""
        return finish(steps_for_turns(self, turns, options))

    def segment_file(
        self,
        data: bytes | str,
        *,
        format: str | None = None,
        encoding: str | None = None,
        **options: Unpack[OptionValues],
    ) -> FileResult:
        """The JSON answer of `POST /segment/file` for a file's content. Raises `InputError`."""
        return finish(steps_for_file(self, data, options, format, encoding))

    def describe(self) -> Description:
        """Each method's version, defaults and rules, the sources of titles, and the limits."""
        return {
            "default_method": self._own.method.name,
            "methods": {name: self._describe(name) for name in METHODS if self._server or name != LLM_METHOD},
            "titles": ["phrases", "llm", "none"] if self._server else ["phrases", "none"],
            "limits": asdict(self._limits),
        }

    def _steps(
        self, turns: Turns, options: Options, limits: Limits, echoed_bytes: int = 0, precheck: Precheck | None = None
    ) -> Steps[Result]:
        """The whole flow. It pauses wherever it needs a language model's reply."""
        name, conversation = options.method or self._own.method.name, self._conversation(options)
        method = self._model(name).method
        transcript, warnings = _read(turns, options, limits, method.recipe)
        scored = score(Meeting(transcript, method.recipe), method, options, self._agenda_weights)
        briefing, proposal = Briefing(transcript.language, options.context or "", bool(options.minutes)), None
        if conversation and precheck:
            precheck(_as_one_segment(transcript))
        if conversation and name == LLM_METHOD:
            proposal = yield from propose(conversation, briefing, scored, options)
        plan = decode(scored, options, proposal.choice if proposal else None)
        refuse_large_result(plan, options, limits, echoed_bytes)
        result, chapters, subtopics = self._answer(name, plan, options, warnings)
        transcript = plan.meeting.transcript
        restore_final(plan, result["segments"], subtopics, options)
        if conversation:
            write_up = WriteUp(conversation, briefing, transcript, options)
            still_open = [[one for one in level if one.first >= scored.first_open] for level in (chapters, subtopics)]
            yield from write_up.chapters(still_open, proposal)
            if options.minutes:
                yield from write_up.overview(result, proposal)
            warnings += conversation.warnings()
        file_chapters(result, plan, options)
        if options.live:
            result["live"] = next_live(plan, result["segments"], subtopics, options)
        return result

    def _answer(
        self, name: MethodName, plan: Outline, options: Options, warnings: list[Notice]
    ) -> tuple[Result, list[Placed], list[Placed]]:
        """The answer with its built-in titles, and where its chapters and its subtopics lie."""
        meeting, transcript, levels = plan.meeting, plan.meeting.transcript, plan.levels
        warnings += unmet(transcript, levels[0].breaks, options)
        breaks = list_breaks(meeting, levels[0], bool(options.explain))
        segments, placed = list_segments(meeting, levels, self._titler, options.titles != "none")
        boundaries = list_boundaries(meeting, levels, breaks, bool(options.explain))
        if options.explain:
            add_why(plan, boundaries, segments)
        for number, segment in enumerate(segments if options.live else ()):
            segment["final"] = number < plan.final
        result: Result = {
            "breaks": breaks,
            "boundaries": boundaries,
            "segments": segments,
            "language": transcript.language.code if transcript.language else UNDETERMINED,
            "model": {"method": name, "version": self._version(name)},
            "warnings": warnings,
        }
        return result, placed[: len(segments)], placed[len(segments) :]

    def _conversation(self, options: Options) -> Conversation | None:
        if not options.llm_option:
            if options.context:
                raise InputError("context_needs_llm", _IDLE_CONTEXT, ["options", "context"])
            return None
        if not self._server:
            raise InputError("llm_not_set", _NO_MODEL_SERVER, ["options", options.llm_option])
        return Conversation(self._server, self._progress)

    def _model(self, name: MethodName) -> Model:
        scorer = name if METHODS[name].scorer else DEFAULT_METHOD
        return self._own if scorer == self._own.method.name else shipped_model(scorer)

    def _describe(self, name: MethodName) -> MethodDescription:
        method, has_rules = self._model(name).method, bool(METHODS[name].scorer)
        return {
            "version": self._version(name),
            "defaults": {"threshold": method.threshold if has_rules else None, "min_seconds": method.min_seconds},
            "rules": method.describe() if has_rules else [],
        }

    def _version(self, name: MethodName) -> str:
        parts = [self._model(name).digest, self._titled_by.titler_digest, self._agenda_weights]
        return f"{VERSION}+{fingerprint(parts)}"


def _read(turns: Turns, options: Options, limits: Limits, recipe: Recipe) -> tuple[Transcript, list[Notice]]:
    """The transcript as this recipe reads it, and the warnings about it."""
    recogniser = recogniser_for(options)
    # A model that records no language reads all alike, and only its titles follow the meeting's.
    reads_alike = recipe.language is None
    whole = build_transcript(turns, options.time_unit, limits, recipe.tokeniser, None if reads_alike else recogniser)
    language = recogniser(whole.words) if reads_alike else whole.language
    warnings = [*whole.warnings, *advise(whole, bool(options.split_turns))]
    if not recipe.has_cues_for(language) and options.method != LLM_METHOD:
        warnings.append(no_cues(language, reads_alike))
    transcript = split_long_turns(whole, recipe.splitting) if options.split_turns else whole
    return replace(transcript, language=language), warnings


def _as_one_segment(transcript: Transcript) -> Edited:
    start, end = float(transcript.start[0]), float(transcript.end.max())
    return {"segments": [{"start": start, "end": end} if transcript.timed else {}]}


def steps_for_turns(segmenter: Segmenter, turns: Turns, options: Mapping[str, Any]) -> Steps[Result]:
    return segmenter._steps(turns, check_options(options), segmenter._limits)


def steps_for_file(
    segmenter: Segmenter,
    data: bytes | str,
    options: Mapping[str, Any],
    format: str | None,
    encoding: str | None,
    precheck: Precheck | None = None,
) -> Steps[FileResult]:
    unit, limits = check_options(options).time_unit, segmenter._limits
    reading = read_transcript(data, format=format, encoding=encoding, time_unit=unit, limits=limits)
    chosen = check_options({**options, "time_unit": "s"})
    result = yield from segmenter._steps(reading.turns, chosen, limits, weigh_turns(reading.turns, limits), precheck)
    turns = [*map(with_text, reading.turns)] if reading.format == "json" else reading.turns
    return {**result, "warnings": reading.warnings + result["warnings"], "format": reading.format, "turns": turns}


def warm_up(segmenter: Segmenter, turns: Turns) -> None:
    """Run a sample through the code and the caches. It is ours, so the caller's limits do not apply."""
    finish(segmenter._steps(turns, Options(), Limits()))


def llm_usage(segmenter: Segmenter) -> Counter[str]:
    """The language model's replies so far, and their tokens."""
    return Counter(segmenter._server.usage if segmenter._server else ())
