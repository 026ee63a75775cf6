"""The built-in titler: which words matter, which phrase holds them, and how to write it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from segmenter.arrays import Floats, Ints
from segmenter.chapters.kinds import KindModel
from segmenter.chapters.titles.composing import Composer, Heading
from segmenter.chapters.titles.glossary import Glossary
from segmenter.chapters.titles.phrase_signals import PHRASE_SIGNALS, foreign_trust
from segmenter.chapters.titles.phrases import Phrases
from segmenter.chapters.titles.shortlist import Shortlist
from segmenter.chapters.titles.subjects import SUBJECT_SIGNALS, Subjects
from segmenter.chapters.titles.talk import Talk
from segmenter.chapters.titles.word_lists import WordLists
from segmenter.features.table import Table
from segmenter.methods.model_file import shipped_model
from segmenter.methods.rule_set import RuleSet
from segmenter.schema import Kind
from segmenter.text.lexicon import Lexicon
from segmenter.text.tokens import TOKENISERS, Tokeniser
from segmenter.transcript.units import Transcript

# The way that subjects and phrases are found, and spelt. Titlers record this name, so what it does never changes.
_GRAMMAR = "noun-phrases-1"


@dataclass(frozen=True, eq=False)
class Titler:
    tokeniser: Tokeniser
    lexicon: Lexicon
    lists: WordLists
    glossary: Glossary
    # The log-odds that a subject is in the title, and of a phrase's worth as the title.
    subject_rules: RuleSet
    phrase_rules: RuleSet
    kind_model: KindModel
    composer: Composer

    def read(self, transcript: Transcript, tokenised_by: Tokeniser) -> Talk:
        tokeniser = (transcript.language and transcript.language.tokeniser) or self.tokeniser
        if tokenised_by is not tokeniser:
            transcript = replace(transcript, tokens=tokeniser.tokenise(transcript.words))
        return Talk(transcript, self.lexicon, self.lists)

    def kinds(self, talk: Talk, edges: Ints) -> list[Kind]:
        """One for each stretch between consecutive `edges`, which are units."""
        return self.kind_model.kinds(talk, talk.transcript.token_offsets[edges])

    def headings(self, talk: Talk, edges: Ints, kinds: Sequence[Kind]) -> list[Heading]:
        if talk.foreign:
            # English does not wait for this to load.
            from segmenter.chapters.titles.foreign.headings import foreign_headings

            return foreign_headings(talk, talk.foreign, edges, kinds, self.composer.keywords)
        traits = self.glossary.describe(talk)
        subjects = Subjects(talk, traits, talk.transcript.token_offsets[edges])
        phrases = Phrases(
            subjects, chances(self.subject_rules, SUBJECT_SIGNALS.measure(subjects, self.subject_rules.rows))
        )
        worth = chances(self.phrase_rules, PHRASE_SIGNALS.measure(phrases, self.phrase_rules.rows))
        if not talk.is_native:
            worth *= foreign_trust(phrases)
        return self.composer.headings(Shortlist(phrases, worth, self.composer.candidates), kinds)

    def to_plain(self) -> dict[str, Any]:
        return {
            "grammar": _GRAMMAR,
            "tokeniser": self.tokeniser.name,
            "lexicon": self.lexicon.to_plain(),
            "lists": self.lists.to_plain(),
            "glossary": self.glossary.to_plain(),
            "subject_rules": self.subject_rules.to_plain(),
            "phrase_rules": self.phrase_rules.to_plain(),
            "kinds": self.kind_model.to_plain(),
            "composer": asdict(self.composer),
        }

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "Titler":
        if plain["grammar"] != _GRAMMAR:
            raise ValueError("unknown grammar")
        return cls(
            TOKENISERS[plain["tokeniser"]],
            Lexicon.from_plain(plain["lexicon"]),
            WordLists(**plain["lists"]),
            Glossary.from_plain(plain["glossary"]),
            RuleSet.from_plain(plain["subject_rules"], SUBJECT_SIGNALS),
            RuleSet.from_plain(plain["phrase_rules"], PHRASE_SIGNALS),
            KindModel.from_plain(plain["kinds"]),
            Composer(**plain["composer"]),
        )


def chances(rules: RuleSet, table: Table) -> Floats:
    """Rounded, since the last digit of an exponential differs between processors."""
    result: Floats = np.round(1 / (1 + np.exp(-rules.total(table))), 6)
    return result


@cache
def shipped_titler() -> Titler:
    return Titler.from_plain(shipped_model("rules").titler or {})
