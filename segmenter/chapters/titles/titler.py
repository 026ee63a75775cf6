"""The built-in titler: which words matter, which phrase holds them, and how to write it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from segmenter.arrays import Floats, Ints
from segmenter.chapters.kinds import KindModel, Speech
from segmenter.chapters.titler import Heading
from segmenter.chapters.titles.glossary import Glossary
from segmenter.chapters.titles.legacy.composing import Composer
from segmenter.chapters.titles.legacy.shortlist import Shortlist
from segmenter.chapters.titles.phrase_signals import PHRASE_SIGNALS, unknown_language_trust
from segmenter.chapters.titles.phrases import Phrases
from segmenter.chapters.titles.subjects import SUBJECT_SIGNALS, Subjects
from segmenter.chapters.titles.talk import Talk
from segmenter.chapters.titles.word_lists import WordLists
from segmenter.features.meeting import Meeting, shared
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
class PhraseTitler:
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

    def kinds(self, meeting: Meeting, edges: Ints) -> list[Kind]:
        talk = _talk(meeting, self)
        if not (talk.is_native or (talk.foreign and talk.foreign.cues)):
            return ["topic"] * (len(edges) - 1)
        return self.kind_model.kinds(speech_of(talk), talk.transcript.token_offsets[edges])

    def headings(self, meeting: Meeting, edges: Ints, kinds: Sequence[Kind]) -> list[Heading]:
        talk = _talk(meeting, self)
        if talk.foreign:
            # Imported here, so that an English meeting never pays for it.
            from segmenter.chapters.titles.foreign.headings import foreign_headings

            return foreign_headings(talk, talk.foreign, edges, kinds, self.composer.keywords)
        traits = self.glossary.describe(talk)
        subjects = Subjects(talk, traits, talk.transcript.token_offsets[edges])
        phrases = Phrases(
            subjects, chances(self.subject_rules, SUBJECT_SIGNALS.measure(subjects, self.subject_rules.rows))
        )
        worth = chances(self.phrase_rules, PHRASE_SIGNALS.measure(phrases, self.phrase_rules.rows))
        if not talk.is_native:
            worth *= unknown_language_trust(phrases)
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
    def from_plain(cls, plain: Mapping[str, Any]) -> "PhraseTitler":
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


Titler = PhraseTitler


@shared
def _talk(meeting: Meeting, titler: PhraseTitler) -> Talk:
    return titler.read(meeting.transcript, meeting.recipe.tokeniser_for(meeting.transcript.language))


def speech_of(talk: Talk) -> Speech:
    return Speech(talk.cue_tokens, talk.speaker, talk.content, is_translated=talk.foreign is not None)


def chances(rules: RuleSet, table: Table) -> Floats:
    """Rounded, since the last digit of an exponential differs between processors."""
    result: Floats = np.round(1 / (1 + np.exp(-rules.total(table))), 6)
    return result


@cache
def shipped_titler() -> PhraseTitler:
    return PhraseTitler.from_plain(shipped_model("rules").titler or {})
