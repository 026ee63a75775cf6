"""The titler of model files of format 2."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from segmenter.arrays import Ints
from segmenter.chapters.titler import Heading
from segmenter.chapters.titles.legacy.composing import Composer
from segmenter.chapters.titles.legacy.shortlist import Shortlist
from segmenter.chapters.titles.phrase_signals import PHRASE_SIGNALS
from segmenter.chapters.titles.phrase_titler import PhraseTitler, chances
from segmenter.chapters.titles.phrases import Phrases
from segmenter.chapters.titles.subjects import SUBJECT_SIGNALS, Subjects
from segmenter.features.meeting import Meeting
from segmenter.schema import Kind

_ANCHORS = 12


@dataclass(frozen=True, eq=False)
class LegacyTitler(PhraseTitler):
    composer: Composer

    def headings(self, meeting: Meeting, edges: Ints, kinds: Sequence[Kind]) -> list[Heading]:
        talk, edges = self.read(meeting, edges)
        if talk.foreign:
            from segmenter.chapters.titles.foreign.headings import foreign_options

            headings = [Heading(None, [])]
            for options in foreign_options(talk, talk.foreign, edges, kinds, _is_echo):
                headings.append(next(o for o in options if not o.title or o.title != headings[-1].title))
            return headings[1:]
        subjects = Subjects(talk, self.glossary.describe(talk), edges)
        chance = chances(self.subject_rules, SUBJECT_SIGNALS.measure(subjects, self.subject_rules.rows))
        phrases = Phrases(subjects, chance, _ANCHORS)
        signals = PHRASE_SIGNALS.measure(phrases, self.phrase_rules.rows)
        shortlist = Shortlist(phrases, signals, self.worth(phrases, signals), self.composer.candidates)
        return self.composer.headings(shortlist, kinds)


def _is_echo(one: str, other: str) -> bool:
    shorter, longer = sorted((one.casefold(), other.casefold()), key=len)
    return longer.startswith(shorter) or longer.endswith(shorter)


def from_plain(plain: Mapping[str, Any]) -> LegacyTitler:
    return LegacyTitler.from_plain(plain, Composer(**plain["composer"]))
