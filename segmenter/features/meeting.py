"""What every feature is computed from."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

import numpy as np

from segmenter.arrays import Floats, Ints
from segmenter.features.recipe import Recipe
from segmenter.text.languages.language import splitter_of
from segmenter.text.languages.translating import as_english
from segmenter.text.lexicon import Terms
from segmenter.text.tokens import Tokens
from segmenter.transcript.units import Transcript


class Meeting:
    """A transcript under one recipe, with the intermediate results that features share."""

    def __init__(self, transcript: Transcript, recipe: Recipe) -> None:
        self.transcript = transcript
        self.recipe = recipe
        spoken = transcript.language
        # The meeting's language, where it is not the recipe's.
        self.foreign = spoken if spoken and recipe.language not in (None, spoken.code) else None
        self.lexicon = self.foreign.lexicon if self.foreign else recipe.lexicon
        self.split = splitter_of(self.foreign)
        self.memo: dict[tuple[Any, ...], Any] = {}
        # Where each break is: in seconds since the first turn, and in tokens.
        self.times: Floats = transcript.clock[1:]
        self.positions: Ints = transcript.token_offsets[1:-1]
        self.ends: Floats = transcript.end - float(transcript.start[0])
        self.sizes: Ints = np.diff(transcript.token_offsets)

    def afresh(self, recipe: Recipe | None = None) -> "Meeting":
        """The same transcript with nothing remembered, so that whatever is computed on it can be let go."""
        return Meeting(self.transcript, recipe or self.recipe)

    @cached_property
    def terms(self) -> Terms:
        return self.lexicon.terms(self.transcript.tokens)

    @cached_property
    def cue_tokens(self) -> Tokens:
        """The tokens as cues know them."""
        return as_english(self.transcript.tokens, self.foreign) if self.foreign else self.transcript.tokens


class _Remembers(Protocol):
    @property
    def memo(self) -> dict[tuple[Any, ...], Any]: ...


Owner = TypeVar("Owner", bound=_Remembers)
Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


def shared(compute: Callable[Concatenate[Owner, Arguments], Value]) -> Callable[Concatenate[Owner, Arguments], Value]:
    """Compute once for each meeting and set of arguments. The result goes when the meeting does."""

    @wraps(compute)
    def remembered(owner: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        key = (compute, args, *kwargs.items())
        if key not in owner.memo:
            owner.memo[key] = compute(owner, *args, **kwargs)
        return owner.memo[key]

    return remembered
