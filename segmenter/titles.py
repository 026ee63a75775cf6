"""Keywords and a title for each segment: phrases that are frequent in it and rare elsewhere in the meeting."""

from typing import NamedTuple

import numpy as np
import regex

from segmenter.arrays import Bools, Floats, Ints, run_starts
from segmenter.features.cohesion import rarity
from segmenter.features.cues import is_proper, opens_sentence
from segmenter.features.meeting import Meeting, shared
from segmenter.title_words import BEFORE_NOUNS, BEFORE_VERBS, VAGUE_WORDS
from segmenter.tokens import ENDS_CLAUSE, UNSPACED_LETTER, split_word

_CANDIDATES = 14
_KEYWORDS = 5
_TITLE_PHRASES = 3
_TITLE_WORDS = 5
_LONGEST_WORD = 30
_MOST_TOKENS_IN_WORD = 3
# Whoever opens a topic tends to name it.
_OPENING_TOKENS = 80
_EDGE_SIGNS = regex.compile(r"^[^\p{L}\p{N}]+|(?:['’]s)?[^\p{L}\p{M}\p{N}+#]*$")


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
    names = (regex.split(r"[|(\[@]| [-–] ", name[:80])[0] for name in meeting.transcript.speaker_names if name)
    parts = {part for name in names for part in split_word(name)}
    return parts | {f"{part}'s" for part in parts}


def _follows(meeting: Meeting, words: frozenset[str]) -> Bools:
    tokens = meeting.transcript.tokens
    return np.roll(np.array([form in words for form in tokens.forms], bool)[tokens.form], 1)


@shared
def _token_worth(meeting: Meeting) -> tuple[Ints, Floats, Bools]:
    """Each token's stem, how well it would serve in a title, and whether it is a number that can end a phrase."""
    tokens, terms, names = meeting.transcript.tokens, meeting.terms, _names(meeting)
    form_worth = np.array(
        [
            0.0 if form in names or not 1 < len(form) <= _LONGEST_WORD
            else 0.15 if form in VAGUE_WORDS or form.endswith("lly")
            else 0.4 if form.endswith(("ly", "ed")) or len(form) == 2
            else 1.0
            for form in tokens.forms
        ]
    )
    is_number = np.array([form.isdigit() and 2 < len(form) < 6 for form in tokens.forms], bool)[tokens.form]
    stem = np.where(is_number, terms.stem_count + tokens.form, terms.stem_of_form[tokens.form])

    def share(marked: Bools) -> Floats:
        uses = np.bincount(terms.stem, minlength=terms.stem_count) + 1.0
        result: Floats = (np.bincount(terms.stem, marked[terms.position], terms.stem_count) / uses)[terms.stem]
        return result

    # With no tagger, the meeting's own use of a word shows whether it is a noun.
    nounness = 0.6 + np.minimum(2 * share(_follows(meeting, BEFORE_NOUNS)), 0.6)
    nounness *= 1 - np.minimum(1.5 * share(_follows(meeting, BEFORE_VERBS)), 0.8)
    addressed = is_proper(meeting) & (tokens.marked(ENDS_CLAUSE) | np.roll(tokens.marked(ENDS_CLAUSE), 1))
    worth = np.zeros(len(tokens))
    worth[terms.position] = nounness * (1 + 0.6 * share(is_proper(meeting)) - share(addressed)) * rarity(meeting) ** 0.5
    return stem, worth * form_worth[tokens.form], is_number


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
    order = np.argsort(key * len(meeting.transcript.tokens) + found.position)
    heads = np.flatnonzero(run_starts(key[order]))
    count = np.diff(heads, append=len(order))
    first, middle = order[heads], order[heads + count // 2]
    share = count / np.bincount(found.phrase)[found.phrase[first]]
    opening = np.exp((starts[segment[first]] - found.position[first]) / _OPENING_TOKENS)
    worth = np.add.reduceat(found.worth[order], heads) / count
    score = worth * (count - 0.5) ** 0.7 * share**0.6 * (1 + 0.8 * opening)

    ranked = np.argsort(segment[first] + 1 / (2 + score), kind="stable")
    limits = np.searchsorted(segment[first][ranked], np.arange(segments + 1)).tolist()
    # An occurrence inside a sentence has no capital that only its place explains.
    shown = np.where(opens_sentence(meeting)[found.position[first]], middle, first)[ranked]
    best = (shown[low : min(low + _CANDIDATES, high)] for low, high in zip(limits, limits[1:], strict=False))
    return [_heading(meeting, found.position[chosen], found.length[chosen]) for chosen in best]


def _heading(meeting: Meeting, positions: Ints, lengths: Ints) -> Heading:
    """The best phrases that share no word. A pair takes the place of a word that it holds, if it ranks close."""
    stem = _token_worth(meeting)[0]
    of_word = meeting.transcript.tokens.of_word
    spans = [(p, p + n, set(stem[p : p + n].tolist())) for p, n in zip(positions.tolist(), lengths.tolist(), strict=True)]
    keywords: list[str] = []
    used: set[int] = set()
    for rank, (start, stop, stems) in enumerate(spans):
        if stems & used or len(keywords) == _KEYWORDS:
            continue
        start, stop, _ = next((s for s in spans[rank + 1 : rank + 4] if stems < s[2] and not s[2] & used), spans[rank])
        first, last = (of_word.searchsorted((start, stop - 1), "right") - 1).tolist()
        whole = of_word[last + 1] - of_word[first] <= _MOST_TOKENS_IN_WORD + last - first
        if whole:
            start, stop = of_word[first], of_word[last + 1]
        stems = set(stem[start:stop].tolist()) - {-1}
        if not stems & used:
            used |= stems
            keywords.append(_spelling(meeting, start, stop, (first, last) if whole else None))
    return Heading(_title(keywords), keywords)


def _spelling(meeting: Meeting, start: int, stop: int, words: tuple[int, int] | None) -> str:
    """Whole words as they were written, or bare tokens where a "word" is a sentence or holds markup."""
    transcript = meeting.transcript
    if words is not None:
        written = [word.strip()[: 2 * _LONGEST_WORD] for word in transcript.words[words[0] : words[1] + 1]]
        text = _EDGE_SIGNS.sub("", " ".join(written))
        if regex.fullmatch(r"[\p{L}\p{M}\p{N}'’ ./&+#_-]+", text):
            lowered = opens_sentence(meeting)[start] and text[1:].islower() and not _is_name(meeting, start)
            return (text.lower() if lowered else text).replace("_", "") if _is_spelt_out(text) or lowered else text
    forms = [transcript.tokens.forms[form] for form in transcript.tokens.form[start:stop].tolist()]
    if all(UNSPACED_LETTER.match(form) for form in forms):
        return forms[0] + "".join(form[-1] if a[-1] == form[0] else form for a, form in zip(forms, forms[1:], strict=False))
    return " ".join(forms)


def _is_spelt_out(text: str) -> bool:
    """As transcribers write an abbreviation: `L_C_D`."""
    return regex.search(r"\b\w_\w(_|\b)", text) is not None


@shared
def _proper_forms(meeting: Meeting) -> set[int]:
    return set(meeting.transcript.tokens.form[is_proper(meeting)].tolist())


def _is_name(meeting: Meeting, position: int) -> bool:
    return int(meeting.transcript.tokens.form[position]) in _proper_forms(meeting)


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
