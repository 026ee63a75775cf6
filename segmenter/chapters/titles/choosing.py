"""Keywords and a title for each segment: phrases that are frequent in it and rare elsewhere in the meeting."""

from itertools import islice
from typing import NamedTuple

import numpy as np
import regex

from segmenter.arrays import Bools, Floats, Ints, run_starts
from segmenter.chapters.titles.spelling import spell
from segmenter.features.cohesion import rarity
from segmenter.features.meeting import Meeting, shared
from segmenter.features.sentences import is_proper, opens_sentence
from segmenter.text.languages.english.title_words import BEFORE_NOUNS, BEFORE_VERBS, VAGUE_WORDS
from segmenter.text.tokens import ENDS_CLAUSE, split_word
from segmenter.text.word_cache import WordCache

_CANDIDATES = 14
_KEYWORDS = 5
_TITLE_PHRASES = 3
_TITLE_WORDS = 5
_LONGEST_WORD = 30
# Whoever opens a topic tends to name it.
_OPENING_TOKENS = 80
_NUMBER = -1.0
_NOUN, _VERB = 1, 2
_NEXT_WORD_CLASS = dict.fromkeys(BEFORE_NOUNS, _NOUN) | dict.fromkeys(BEFORE_VERBS, _VERB)
_ORGANISATION = regex.compile(r"[|(\[@]| [-–] ")


class Heading(NamedTuple):
    title: str | None
    keywords: list[str]


class _Phrases(NamedTuple):
    """Every occurrence of a candidate of one or two tokens."""

    position: Ints
    length: Ints
    # Occurrences of one phrase share a number.
    phrase: Ints
    worth: Floats


def _names(meeting: Meeting) -> set[str]:
    """The words of the participants' names, without their organisations."""
    names = (_ORGANISATION.split(name[:80])[0] for name in meeting.transcript.speaker_names if name)
    parts = {part for name in names for part in split_word(name)}
    return parts | {f"{part}'s" for part in parts}


def _form_worth(form: str) -> float:
    if form.isdigit():
        return _NUMBER if 2 < len(form) < 6 else 0.0
    if not 1 < len(form) <= _LONGEST_WORD:
        return 0.0
    if form in VAGUE_WORDS or form.endswith("lly"):
        return 0.15
    return 0.4 if form.endswith(("ly", "ed")) or len(form) == 2 else 1.0


_FORM_WORTH = WordCache(_form_worth)


@shared
def _token_worth(meeting: Meeting) -> tuple[Ints, Floats, Bools]:
    """Each token's stem, how well it would serve in a title, and whether it is a number that can end a phrase."""
    tokens, terms = meeting.transcript.tokens, meeting.terms
    form_worth = np.fromiter(map(_FORM_WORTH.__getitem__, tokens.forms), np.float64, len(tokens.forms))
    is_number = form_worth == _NUMBER
    stem = np.where(is_number, terms.stem_count + np.arange(len(is_number)), terms.stem_of_form)
    uses = np.bincount(terms.stem, minlength=terms.stem_count) + 1.0

    def share(of_terms: Bools) -> Floats:
        result: Floats = np.bincount(terms.stem[of_terms], minlength=terms.stem_count) / uses
        return result

    # With no tagger, the meeting's own use of a word shows whether it is a noun.
    follows = tokens.look_up(_NEXT_WORD_CLASS)[tokens.form[terms.position - 1]]
    nounness = (0.6 + np.minimum(2 * share(follows == _NOUN), 0.6)) * (
        1 - np.minimum(1.5 * share(follows == _VERB), 0.8)
    )
    proper, comma = is_proper(meeting)[terms.position], tokens.marked(ENDS_CLAUSE)
    addressed = proper & (comma[terms.position] | comma[terms.position - 1])
    of_stem = nounness * (1 + 0.6 * share(proper) - share(addressed))
    of_form = np.maximum(form_worth, 0) * ~tokens.among(_names(meeting))
    worth = np.zeros(len(tokens))
    worth[terms.position] = of_stem[terms.stem] * of_form[tokens.form[terms.position]] * np.sqrt(rarity(meeting))
    return stem[tokens.form], worth, is_number[tokens.form]


@shared
def _phrases(meeting: Meeting) -> _Phrases:
    tokens = meeting.transcript.tokens
    stem, worth, is_number = _token_worth(meeting)
    joined = ~opens_sentence(meeting)[1:] & ~tokens.marked(ENDS_CLAUSE)[:-1] & (stem[1:] != stem[:-1])
    singles = np.flatnonzero(worth > 0)
    pairs = np.flatnonzero(joined & (worth[:-1] > 0) & ((worth[1:] > 0) | is_number[1:]))
    size = int(stem.max(initial=0)) + 1
    _, pair_number = np.unique(stem[pairs] * size + stem[pairs + 1], return_inverse=True)
    second = np.where(is_number[pairs + 1], worth[pairs], worth[pairs + 1])
    # A pair said once is more often chance than a term.
    repeated = np.where(np.bincount(pair_number)[pair_number] > 1, 1.0, 0.5)
    return _Phrases(
        np.concatenate((singles, pairs)),
        np.repeat([1, 2], [len(singles), len(pairs)]),
        np.concatenate((stem[singles], size + pair_number)),
        np.concatenate((worth[singles], 2.1 * repeated * worth[pairs] ** 0.4 * second**0.6)),
    )


def headings(meeting: Meeting, edges: Ints) -> list[Heading]:
    """One for each stretch between consecutive `edges`, which are units."""
    segments, found = len(edges) - 1, _phrases(meeting)
    if not len(found.position):
        return [Heading(None, []) for _ in range(segments)]
    starts = meeting.transcript.token_offsets[edges[:-1]]
    segment = np.searchsorted(starts, found.position, "right") - 1
    key = found.phrase * segments + segment
    order = np.argsort(key * len(meeting.transcript.tokens) + found.position, kind="stable")
    heads = np.flatnonzero(run_starts(key[order]))
    count = np.diff(heads, append=len(order))
    first, middle = order[heads], order[heads + count // 2]
    share = count / np.bincount(found.phrase)[found.phrase[first]]
    opening = np.exp((starts[segment[first]] - found.position[first]) / _OPENING_TOKENS)
    worth = np.add.reduceat(found.worth[order], heads) / count
    score = worth * (count - 0.5) ** 0.7 * share**0.6 * (1 + 0.8 * opening)

    ranked = np.argsort(segment[first] + 1 / (2 + score), kind="stable")
    in_segment = segment[first][ranked]
    limits = np.searchsorted(in_segment, np.arange(segments + 1))
    ranked = ranked[np.arange(len(ranked)) - limits[in_segment] < _CANDIDATES]
    # An occurrence inside a sentence has no capital that only its place explains.
    shown = np.where(opens_sentence(meeting)[found.position[first[ranked]]], middle[ranked], first[ranked])
    starts, stops, stem = found.position[shown], found.position[shown] + found.length[shown], _token_worth(meeting)[0]
    candidates = zip(
        starts.tolist(),
        stops.tolist(),
        map(set, np.column_stack((stem[starts], stem[stops - 1])).tolist()),
        strict=True,
    )
    return [
        _heading(meeting, list(islice(candidates, size))) for size in np.minimum(np.diff(limits), _CANDIDATES).tolist()
    ]


def _heading(meeting: Meeting, candidates: list[tuple[int, int, set[int]]]) -> Heading:
    """The best phrases that share no word. A pair takes the place of a word that it holds, if it ranks close."""
    stem = _token_worth(meeting)[0]
    keywords: list[str] = []
    used: set[int] = set()
    for rank, (start, stop, stems) in enumerate(candidates):
        if not used.isdisjoint(stems):
            continue
        for longer in candidates[rank + 1 : rank + 4] if len(stems) == 1 else ():
            if stems < longer[2] and used.isdisjoint(longer[2]):
                start, stop, stems = longer
                break
        text, start, stop = spell(meeting, start, stop)
        stems = {*stem[start:stop].tolist()} - {-1}
        if used.isdisjoint(stems):
            used |= stems
            keywords.append(text)
        if len(keywords) == _KEYWORDS:
            break
    return Heading(_title(keywords), keywords)


def _title(keywords: list[str]) -> str | None:
    """
    >>> _title(["battery cost", "suppliers", "solar cell price"])
    'Battery cost and suppliers'
    """
    phrases = keywords[:_TITLE_PHRASES]
    if len(" ".join(phrases).split()) > _TITLE_WORDS:
        phrases = phrases[:2]
    if not phrases:
        return None
    title = " and ".join(filter(None, (", ".join(phrases[:-1]), phrases[-1])))
    return title[0].upper() + title[1:] if title.split()[0].islower() else title
