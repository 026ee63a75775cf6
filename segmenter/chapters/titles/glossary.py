"""What training found out about ordinary words. It holds single words only, and no names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from segmenter.arrays import Floats, Ints, Matrix
from segmenter.chapters.titles.talk import Talk
from segmenter.chapters.titles.word_lists import ROLES, Role
from segmenter.features.table import Table

_RUNS_ON = [Role.CONTENT, Role.NUMBER]
_OBJECTS = [Role.DETERMINER, Role.OBJECT]
_ANY = list(ROLES)
_STOPS = [role for role in ROLES if role not in _RUNS_ON + _OBJECTS]
# Ways to use a word: the roles before it, and those after it.
USAGES = {
    "head": ([Role.DETERMINER], _STOPS),
    "modifier": ([Role.DETERMINER], _RUNS_ON),
    "compound_head": ([Role.CONTENT], _STOPS),
    "after_preposition": ([Role.PREPOSITION, Role.GENITIVE], _STOPS),
    "verb": ([Role.BEFORE_VERB], _ANY),
    "infinitive": ([Role.INFINITIVE], _ANY),
    "predicate": ([Role.COPULA], _ANY),
    "transitive": (_ANY, _OBJECTS),
    "runs_on": (_ANY, _RUNS_ON),
    "alone": ([Role.PAUSE, Role.GREETING], [Role.PAUSE, Role.BEFORE_VERB]),
    "addressed": ([Role.HONORIFIC, Role.GREETING], _ANY),
}
# Where a word can stand, counted from another, to announce it: "next up is the ...".
CUE_WINDOWS = {
    "cue_just_before": (-1, 0),
    "cue_before": (-4, -1),
    "cue_far_before": (-12, -4),
    "cue_just_after": (1, 2),
    "cue_after": (2, 6),
}
_FITS = np.array(
    [[b in before and a in after for b in ROLES for a in ROLES] for before, after in USAGES.values()], np.float64
)
# The glossary's rates are a prior, worth this many uses in the meeting: for a known word, and for a mere ending.
_KNOWN_USES, _GUESSED_USES = 30.0, 3.0


def count_usages(talk: Talk) -> Floats:
    """A row for each usage and a column for each form."""
    form, setting = talk.form[talk.content], (talk.before * len(ROLES) + talk.after)[talk.content]
    return np.array([np.bincount(form, fits[setting], len(talk.uses)) for fits in _FITS])


def endings(form: str) -> tuple[str, str, str]:
    """Longest first.

    >>> endings("forking")
    ('-ing', '-g', '-')
    """
    return (f"-{form[-2:] if form.endswith(('ed', 'ly')) else form[-3:]}", f"-{form[-1]}", "-")


def stand_ins(form: str) -> tuple[str, ...]:
    """Its endings, after the word that it may be a form of: "recommends" is a verb if "recommend" is.

    >>> stand_ins("recommends")
    ('recommend', '-nds', '-s', '-')
    """
    return (form[:-1], *endings(form)) if len(form) > 4 and form.endswith("s") else endings(form)


@dataclass(frozen=True, eq=False)
class Glossary:
    # Words, and then endings, which start with a hyphen.
    entries: Sequence[str]
    # A row for each trait and a column for each entry.
    traits: Table

    @cached_property
    def _place(self) -> dict[str, int]:
        return {entry: place for place, entry in enumerate(self.entries)}

    def commonest(self) -> list[str]:
        """The words, by the share of meetings that use them."""
        order = np.argsort(-self.traits["spread"], kind="stable").tolist()
        return [self.entries[place] for place in order if not self.entries[place].startswith("-")]

    def _places(self, talk: Talk) -> tuple[Ints, Ints]:
        """Each form's entry, and the unknown forms, whose entry is one of their `stand_ins`."""
        forms, place = talk.tokens.forms, self._place
        found = talk.tokens.look_up(place, -1) if talk.is_native else np.full(len(forms), place["-"])
        unknown = np.flatnonzero(found < 0)
        found[unknown] = [next(place[e] for e in stand_ins(forms[form]) if e in place) for form in unknown.tolist()]
        return found, unknown if talk.is_native else np.arange(len(forms))

    def describe(self, talk: Talk) -> Table:
        """The traits of each form, with the glossary's rates of usage blended with this meeting's."""
        places, unknown = self._places(talk)
        table = self.traits.at(places)
        trust = np.full(len(places), _KNOWN_USES)
        trust[unknown] = _GUESSED_USES
        for name, counts in zip(USAGES, count_usages(talk), strict=True):
            table[name][:] = (counts + trust * table[name]) / (talk.uses + trust)
        as_noun = table["head"] + table["after_preposition"] + 0.25 * table["compound_head"]
        as_verb = table["verb"] + 0.5 * table["infinitive"] + 0.5 * table["transitive"]
        total = as_noun + as_verb + table["predicate"] + 0.5 * table["modifier"] + 0.02
        more = {
            "known": trust == _KNOWN_USES,
            "noun": as_noun / total,
            "action": as_verb / total,
            "capital": talk.capital_share,
            "letters": talk.letters,
            "vague": talk.vague,
        }
        values: Matrix = np.array(list(more.values()), np.float32)
        return table + Table(tuple(more), values)

    def to_plain(self) -> dict[str, Any]:
        # One string loads far faster than a list of them.
        return {"entries": " ".join(self.entries), "traits": list(self.traits.names), "values": self.traits.values}

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "Glossary":
        return cls(plain["entries"].split(" "), Table(tuple(plain["traits"]), plain["values"]))
