"""The fields of vendors' JSON: times, speakers, and keys in whichever case an SDK writes them."""

import math
from dataclasses import dataclass
from itertools import product
from typing import Annotated, Any, TypeVar, dataclass_transform

from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasGenerator,
    AliasPath,
    BeforeValidator,
    ConfigDict,
    Field,
    with_config,
)
from pydantic_core import PydanticCustomError

from segmenter.formats.clock import parse_time
from segmenter.formats.readers.source import spellings
from segmenter.schema import LARGEST_TIME, Label


def time_of(value: Any) -> float | None:
    """A number as it is; a clock time, a date or protobuf's `{seconds, nanos}` in seconds."""
    if value is None or value == "" or (isinstance(value, float) and math.isnan(value)):
        return None
    seconds = parse_time(value) if isinstance(value, str) else value
    if isinstance(value, dict) and value.keys() <= {"seconds", "nanos"}:
        seconds = (time_of(value.get("seconds")) or 0) + (time_of(value.get("nanos")) or 0) / 1e9
    if type(seconds) not in (int, float) or not abs(seconds) <= LARGEST_TIME:  # type: ignore[arg-type]
        raise PydanticCustomError("time_type", "This is not a time. Write a number, or H:MM:SS")
    return seconds


def label_of(who: Any) -> Any:
    """A tool that passes JSON through a table writes speaker 1 as 1.0."""
    return int(who) if type(who) is float and who.is_integer() else who


Item = TypeVar("Item")
Many = Annotated[list[Item], Field(fail_fast=True)]
# A number in the format's unit, or a clock time or a date in seconds.
When = Annotated[float | None, BeforeValidator(time_of)]
Who = Annotated[Label | None, BeforeValidator(label_of)]
Kind = Annotated[str, AfterValidator(lambda kind: kind.strip().lower())]


def _in_any_case(*names: str | tuple[str | int, ...]) -> AliasChoices:
    paths = ((name,) if isinstance(name, str) else name for name in names)
    steps = ([spellings(step) if isinstance(step, str) else [step] for step in path] for path in paths)
    return AliasChoices(*(AliasPath(*path) for choices in steps for path in product(*choices)))  # type: ignore[arg-type]


_ANY_CASE = ConfigDict(alias_generator=AliasGenerator(validation_alias=_in_any_case))


@dataclass_transform(kw_only_default=True)
def shape(cls: type[Item]) -> type[Item]:
    """A part of a vendor's JSON. Slots keep half a million words small."""
    return with_config(_ANY_CASE)(dataclass(slots=True, kw_only=True)(cls))


def named(*names: str | tuple[str | int, ...]) -> Any:
    """A field that a vendor keeps under the first of these keys or paths that is present."""
    return Field(validation_alias=_in_any_case(*names))
