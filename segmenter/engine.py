"""The library's entry point: turns in, topics out."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any, Unpack, get_args

from segmenter.chapters.answer import list_boundaries, list_breaks, list_segments
from segmenter.chapters.reasons.why import add_why
from segmenter.errors import ModelError
from segmenter.features.meeting import Meeting
from segmenter.formats.readers.native import with_text
from segmenter.formats.reading import read_transcript
from segmenter.limits import Limits
from segmenter.methods.base import find_boundaries
from segmenter.methods.model_file import Model, load_model, shipped_model
from segmenter.schema import Description, FileResult, MethodName, Options, OptionValues, Result, check_options
from segmenter.transcript.building import build_transcript
from segmenter.transcript.splitting import split_long_turns
from segmenter.transcript.warnings import advise, unmet

VERSION = version("segmenter")

_SAMPLE = [{"speaker": n % 2, "start": 30 * n, "end": 30 * n + 5, "words": "Okay, the budget."} for n in range(9)]


class Segmenter:
    """Finds the topics of meetings. Make one and keep it; threads may share it.

    `model` is a file from `segmenter train`. It replaces the shipped model of its method, which
    becomes the default. Raises `ModelError`.
    """

    def __init__(self, model: str | PathLike[str] | None = None, *, limits: Limits | None = None) -> None:
        own = None if model is None else load_model(Path(model))
        self._default: MethodName = own.method.name if own else "rules"
        self._models: dict[MethodName, Model] = {
            name: own if own and name == self._default else shipped_model(name) for name in get_args(MethodName)
        }
        self._limits = limits or Limits()
        if own:
            try:
                self._segment(_SAMPLE, Options(explain=True, segments=2, subtopics=own.method.depth > 1), Limits())
            except Exception:  # A file can unpickle and still hold anything.
                raise ModelError(f"The model {model} is damaged, or from a newer release.") from None

    def segment(self, turns: Sequence[Mapping[str, Any]], **options: Unpack[OptionValues]) -> Result:
        """The answer of `POST /segment` for these turns and options. Raises `InputError`."""
        return self._segment(turns, check_options(options), self._limits)

    def _segment(self, turns: Sequence[Mapping[str, Any]], chosen: Options, limits: Limits) -> Result:
        name = chosen.method or self._default
        method = self._models[name].method
        transcript = build_transcript(turns, chosen.time_unit, limits, method.recipe.tokeniser)
        warnings = [*transcript.warnings, *advise(transcript, bool(chosen.split_turns))]
        if chosen.split_turns:
            transcript = split_long_turns(transcript, method.recipe.splitting)
        meeting = Meeting(transcript, method.recipe)
        levels = find_boundaries(meeting, method, chosen)
        warnings += unmet(transcript, levels[0].breaks, chosen)
        breaks = list_breaks(meeting, levels[0], bool(chosen.explain))
        boundaries = list_boundaries(meeting, levels, breaks, bool(chosen.explain))
        segments = list_segments(meeting, levels)
        if chosen.explain:
            add_why(meeting, levels, boundaries, segments)
        return {
            "breaks": breaks,
            "boundaries": boundaries,
            "segments": segments,
            "model": {"method": name, "version": self._version(name)},
            "warnings": warnings,
        }

    def segment_file(
        self,
        data: bytes | str,
        *,
        format: str | None = None,
        encoding: str | None = None,
        **options: Unpack[OptionValues],
    ) -> FileResult:
        """The JSON answer of `POST /segment/file` for a file's content. Raises `InputError`."""
        unit = check_options(options).time_unit
        reading = read_transcript(data, format=format, encoding=encoding, time_unit=unit, limits=self._limits)
        options["time_unit"] = "s"
        result = self.segment(reading.turns, **options)
        result["warnings"] = [*reading.warnings, *result["warnings"]]
        turns = [*map(with_text, reading.turns)] if reading.format == "json" else reading.turns
        return {**result, "format": reading.format, "turns": turns}

    def describe(self) -> Description:
        """Each method's version, defaults and rules, and the limits."""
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
            "limits": asdict(self._limits),
        }

    def _version(self, name: MethodName) -> str:
        return f"{VERSION}+{self._models[name].digest}"


def warm_up(segmenter: Segmenter, turns: Sequence[Mapping[str, Any]]) -> None:
    """Run a sample through the code and the caches. It is ours, so the caller's limits do not apply."""
    segmenter._segment(turns, Options(), Limits())
