"""The base of the current titler and the legacy one: it reads a meeting, tells kinds, and rates phrases."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np

from segmenter.arrays import Floats, Ints, expit
from segmenter.chapters.kinds import KindModel
from segmenter.chapters.titles.glossary import Glossary
from segmenter.chapters.titles.phrase_signals import PHRASE_SIGNALS, unknown_language_trust
from segmenter.chapters.titles.phrases import Phrases
from segmenter.chapters.titles.subjects import SUBJECT_SIGNALS
from segmenter.chapters.titles.talk import Talk
from segmenter.chapters.titles.word_lists import WordLists
from segmenter.features.meeting import Meeting, shared
from segmenter.features.table import Table
from segmenter.methods.rule_set import RuleSet
from segmenter.schema import Kind
from segmenter.text.lexicon import Lexicon
from segmenter.text.tokens import TOKENISERS, Tokeniser


@dataclass(frozen=True, eq=False)
class PhraseTitler:
    tokeniser: Tokeniser
    lexicon: Lexicon
    lists: WordLists
    glossary: Glossary
    # The log-odds that a subject is in the title, and of a phrase's worth as the title.
    subject_rules: RuleSet
    phrase_rules: RuleSet
    kind_model: KindModel

    def read(self, meeting: Meeting, edges: Ints) -> tuple[Talk, Ints]:
        """The meeting's talk, and the edges in tokens instead of units."""
        talk = _talk(meeting, self)
        return talk, talk.transcript.token_offsets[edges]

    def kinds(self, meeting: Meeting, edges: Ints) -> list[Kind]:
        return self.kinds_of(*self.read(meeting, edges))

    def kinds_of(self, talk: Talk, edges: Ints) -> list[Kind]:
        """`edges` are tokens."""
        if not (talk.is_native or (talk.foreign and talk.foreign.cues)):
            return ["topic"] * (len(edges) - 1)
        return self.kind_model.kinds(talk.stretches(edges))

    def worth(self, phrases: Phrases, signals: Table) -> Floats:
        """How good a title each phrase would be."""
        worth = chances(self.phrase_rules, signals)
        return worth if phrases.talk.is_native else worth * unknown_language_trust(phrases)

    def to_plain(self) -> dict[str, Any]:
        return {
            "tokeniser": self.tokeniser.name,
            "lexicon": self.lexicon.to_plain(),
            "lists": asdict(self.lists),
            "glossary": self.glossary.to_plain(),
            "subject_rules": self.subject_rules.to_plain(),
            "phrase_rules": self.phrase_rules.to_plain(),
            "kinds": self.kind_model.to_plain(),
        }

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any], *own_fields: Any) -> Self:
        return cls(
            TOKENISERS[plain["tokeniser"]],
            Lexicon.from_plain(plain["lexicon"]),
            WordLists(**plain["lists"]),
            Glossary.from_plain(plain["glossary"]),
            RuleSet.from_plain(plain["subject_rules"], SUBJECT_SIGNALS),
            RuleSet.from_plain(plain["phrase_rules"], PHRASE_SIGNALS),
            KindModel.from_plain(plain["kinds"]),
            *own_fields,
        )


@shared
def _talk(meeting: Meeting, titler: PhraseTitler) -> Talk:
    transcript, language = meeting.transcript, meeting.transcript.language
    tokeniser = (language and language.tokeniser) or titler.tokeniser
    if tokeniser is not meeting.recipe.tokeniser_for(language):
        transcript = replace(transcript, tokens=tokeniser.tokenise(transcript.words))
    return Talk(transcript, titler.lexicon, titler.lists)


def chances(rules: RuleSet, table: Table) -> Floats:
    """Rounded, since the last digit of an exponential differs between processors."""
    return np.round(expit(rules.total(table)), 6)
