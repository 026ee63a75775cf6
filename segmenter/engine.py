"""The library's entry point: turns in, topics out."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any, Unpack, get_args

from segmenter.chapters.answer import list_boundaries, list_breaks, list_segments
from segmenter.decoding.boundaries import find_boundaries
from segmenter.errors import ModelError
from segmenter.features.meeting import Meeting
from segmenter.formats.readers.native import with_text
from segmenter.formats.reading import read_transcript
from segmenter.limits import Limits
from segmenter.methods.model_file import Model, load_model, shipped_model
from segmenter.schema import Description, FileResult, MethodName, OptionValues, Result, check_options
from segmenter.transcript.building import build_transcript
from segmenter.transcript.splitting import split_long_turns
from segmenter.transcript.warnings import advise

VERSION = version("segmenter")

_SAMPLE = [{"speaker": n % 2, "start": 30 * n, "end": 30 * n + 5, "words": "Okay, the budget."} for n in range(9)]


class Segmenter:
    """Finds the topics of meetings. Make one and keep it; threads may share it.

    `model` is a file from `segmenter train`. It replaces the shipped model of its method, which
    becomes the default. Raises `ModelError`.
    """

    def __init__(self, model: str | PathLike[str] | None = None, *, limits: Limits | None = None) -> None:
        self._models: dict[MethodName, Model] = {name: shipped_model(name) for name in get_args(MethodName)}
        self._default: MethodName = "rules"
        self._limits = Limits()
        if model is not None:
            own = load_model(Path(model))
            self._default = own.method.name
            self._models[self._default] = own
            try:
                self.segment(_SAMPLE, explain=True, segments=2, subtopics=self._default == "rules")
            except Exception:  # A file can unpickle and still hold anything.
                raise ModelError(f"The model {model} is damaged, or from a newer release.") from None
        self._limits = limits or Limits()

    def segment(self, turns: Sequence[Mapping[str, Any]], **options: Unpack[OptionValues]) -> Result:
        """The answer of `POST /segment` for these turns and options. Raises `InputError`."""
        chosen = check_options(options)
        name = chosen.method or self._default
        method = self._models[name].method
        transcript = build_transcript(turns, chosen.time_unit, self._limits)
        warnings = [*transcript.warnings, *advise(transcript, bool(chosen.split_turns))]
        meeting = Meeting(split_long_turns(transcript) if chosen.split_turns else transcript, method.recipe)
        levels = find_boundaries(meeting, method, chosen)
        if len(levels[0].breaks) + 1 < (chosen.segments or 0):
            message = f"The turns and min_seconds leave room for only {len(levels[0].breaks) + 1} segment(s)."
            warnings.append({"code": "fewer_segments", "message": message})
        breaks = list_breaks(meeting, levels[0], bool(chosen.explain))
        return {
            "breaks": breaks,
            "boundaries": list_boundaries(meeting, levels, breaks, bool(chosen.explain)),
            "segments": list_segments(meeting, levels),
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
