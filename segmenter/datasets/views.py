"""Views: a labelled meeting as other transcribers would have written it.

A model that has seen only careful human transcripts finds nothing in automatic ones.
"""

import codecs
import re
import zlib
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from segmenter.datasets.labelled import Labelled, Topic
from segmenter.schema import Turn
from segmenter.text.languages.english import PHRASES, STOP_WORDS
from segmenter.text.languages.language import Language
from segmenter.text.lexicon import Lexicon
from segmenter.text.stemmers import SNOWBALL_PORTER
from segmenter.transcript.splitting import SPLITTING

_FILLER = re.compile(r"(u+[hm]+|m+h*m*|h+m+|er|erm|eh|ah|huh|uh-?huh|mm-?hmm|\w+-|\|)[.,?!]*", re.IGNORECASE)
_NOT_A_WORD = re.compile(r"[^\w\s'’]")
_BACKCHANNEL_WORDS = 3
_SUBTITLE_WORDS = 9
_NOT_MEETING = ("cut", "digits")
_LEXICON = Lexicon(stemmer=SNOWBALL_PORTER)
_COMMON_WORDS = sorted(STOP_WORDS | {word for phrases in PHRASES.values() for word in " ".join(phrases).split()})
_TRANSLATED_WORDS, _TRANSLATED_PHRASES = 0.7, 0.6
# In a monologue, one named speaker says this share of the words.
_MONOLOGUE_SHARE = 0.8
_LEAST_MONOLOGUE_WORDS = 900
_DISCUSSION_WORDS = range(500, 2500)


class _Row(NamedTuple):
    speaker: str | None
    start: float
    end: float
    words: list[str]


def _rows(meeting: Labelled) -> list[_Row]:
    t = meeting.transcript
    columns = (t.speaker, t.start, t.end, t.word_offsets[:-1], t.word_offsets[1:])
    return [
        _Row(t.speaker_names[speaker], start, end, t.words[first:stop])
        for speaker, start, end, first, stop in zip(*(column.tolist() for column in columns), strict=True)
    ]


def _rendered(meeting: Labelled, rows: list[_Row]) -> Labelled:
    turns: list[Turn] = [
        {"speaker": row.speaker, "start": row.start, "end": row.end, "words": " ".join(row.words)} for row in rows
    ]
    if not turns:
        return meeting
    rendered = meeting.with_turns(turns)
    return rendered if meeting.transcript.timed else without(rendered, "start", "end")


def without(meeting: Labelled, *keys: str) -> Labelled:
    """An unsplit meeting with these fields of every turn blank. Its topics keep their turns and words."""
    topics = [topic.model_copy(update={"turn": _turn_of(meeting, topic)}) for topic in meeting.topics]
    blank: Turn = dict.fromkeys(keys)  # type: ignore[assignment]
    turns = [meeting.turns[index] | blank for index in meeting.transcript.turn.tolist()]
    return replace(meeting, turns=turns, topics=topics)


def _caption_rows(meeting: Labelled) -> list[_Row]:
    kept: list[_Row] = []
    for row in _rows(meeting):
        words = [word for word in row.words if not _FILLER.fullmatch(word)]
        overlaps = bool(kept) and row.start < kept[-1].end
        if not words or (overlaps and len(words) <= _BACKCHANNEL_WORDS):
            continue
        if overlaps:
            kept[-1] = kept[-1]._replace(end=row.start)
        kept.append(row._replace(words=words))
    return kept


def captions(meeting: Labelled) -> Labelled:
    """No fillers, overlapped backchannels dropped, and overlaps clipped."""
    return _rendered(meeting, _caption_rows(meeting))


def utterances(meeting: Labelled) -> Labelled:
    """Captions, with each speaker's run merged into one turn."""
    runs = [list(run) for _, run in groupby(_caption_rows(meeting), lambda row: row.speaker)]
    merged = [run[0]._replace(end=run[-1].end, words=[w for row in run for w in row.words]) for run in runs]
    return _rendered(meeting, merged)


def _anonymous_rows(rows: list[_Row]) -> list[_Row]:
    ends = [row.start for row in rows[1:]] + [row.end for row in rows[-1:]]
    return [row._replace(speaker=None, end=end) for row, end in zip(rows, ends, strict=True)]


def anonymous(meeting: Labelled) -> Labelled:
    """Captions with no speakers, each ending where the next starts."""
    return _rendered(meeting, _anonymous_rows(_caption_rows(meeting)))


def untimed(meeting: Labelled) -> Labelled:
    """Captions with no times."""
    return without(captions(meeting), "start", "end")


def _plain(words: list[str]) -> list[str]:
    return _NOT_A_WORD.sub(" ", " ".join(words)).lower().split()


def unpunctuated(meeting: Labelled) -> Labelled:
    """Captions in lower case, with no punctuation."""
    return _rendered(meeting, [row._replace(words=_plain(row.words)) for row in _caption_rows(meeting)])


def subtitles(meeting: Labelled) -> Labelled:
    """Short lines that ignore sentences, with no speakers, silences or punctuation."""
    words: list[str] = []
    starts: list[float] = []
    for row in _caption_rows(meeting):
        words += (plain := _plain(row.words))
        starts += np.linspace(row.start, row.end, len(plain), endpoint=False).tolist()
    lines = range(0, len(words), _SUBTITLE_WORDS)
    rows = [_Row(None, starts[line], starts[-1], words[line : line + _SUBTITLE_WORDS]) for line in lines]
    return _rendered(meeting, _anonymous_rows(rows))


def sentences(meeting: Labelled) -> Labelled:
    """Utterances, read with `split_turns`."""
    return replace(utterances(meeting), splitting=SPLITTING)


def starts_only(meeting: Labelled) -> Labelled:
    """Captions with no ends."""
    return without(captions(meeting), "end")


def foreign(meeting: Labelled) -> Labelled:
    """Captions in a cipher, which stands for a language with no stop list, stemmer or cues."""
    rows = [row._replace(words=[codecs.encode(w, "rot13") for w in row.words]) for row in _caption_rows(meeting)]
    return _rendered(meeting, rows)


def cueless(meeting: Labelled) -> Labelled:
    """Captions, read as a language that has a stop list and a stemmer, but no cues."""
    return replace(captions(meeting), language=Language("", _LEXICON))


def translated(meeting: Labelled) -> Labelled:
    """Captions, read as a language with some of the stock phrases, and cues for some of the common words."""
    random = np.random.default_rng(zlib.crc32(meeting.id.encode()))
    cues = {word: word for word in _COMMON_WORDS if random.random() < _TRANSLATED_WORDS}
    phrases = {group: [p for p in found if random.random() < _TRANSLATED_PHRASES] for group, found in PHRASES.items()}
    return replace(captions(meeting), language=Language("", _LEXICON, cues, phrases))


def _turn_of(whole: Labelled, topic: Topic) -> int:
    """The turn that holds the topic's first word, even if the next turn starts nearer to it."""
    return whole.unit_of(topic.model_copy(update={"word": None}))


def _part(whole: Labelled, first: int, stop: int, **changes: int) -> Labelled:
    """These turns of an unsplit meeting, counted in time order, with the topics that begin inside them."""
    placed = ((topic, _turn_of(whole, topic)) for topic in whole.topics)
    inside = [t.model_copy(update={"turn": unit - first} | changes) for t, unit in placed if first < unit < stop]
    turns = [whole.turns[index] for index in whole.transcript.turn[first:stop].tolist()]
    return replace(whole, turns=turns, topics=[Topic(turn=0), *inside])


def _stretch(meeting: Labelled, shortest: float, longest: float) -> Labelled:
    """The turns of one stretch of so many seconds. Its place and length are random, but fixed for each meeting."""
    whole = replace(meeting, splitting=None) if meeting.splitting else meeting
    transcript, random = whole.transcript, np.random.default_rng(zlib.crc32(meeting.id.encode()))
    length = random.uniform(shortest, longest)
    begin = random.uniform(0, max(transcript.duration - length, 0))
    first, stop = (np.searchsorted(transcript.clock, (begin, begin + length), "right") - (1, 0)).tolist()
    return replace(_part(whole, first, stop), splitting=meeting.splitting)


def lone_chapters(whole: Labelled) -> tuple[list[Labelled], list[Labelled]]:
    """Chapters as recordings of their own: the monologues, divided at their subtopics, and the short discussions.

    Few corpora have a one-person recording, or a short call on one subject.
    """
    transcript, monologues, discussions = whole.transcript, [], []
    edges = sorted({_turn_of(whole, topic) for topic in whole.topics if topic.level == 1})
    for first, stop in pairwise([*edges, len(transcript)]):
        words = np.bincount(transcript.speaker[first:stop], np.diff(transcript.word_offsets[first : stop + 1]))
        if transcript.speaker_names[words.argmax()] is not None and words.max() >= _MONOLOGUE_SHARE * words.sum():
            if words.sum() >= _LEAST_MONOLOGUE_WORDS:
                monologues.append(_part(whole, first, stop, level=1))
        elif int(words.sum()) in _DISCUSSION_WORDS:
            discussions.append(_part(whole, first, stop))
    return monologues, discussions


def excerpt(meeting: Labelled) -> Labelled:
    """Five to fifteen minutes from anywhere in the meeting."""
    return _stretch(meeting, 300, 900)


def snippet(meeting: Labelled) -> Labelled:
    """One to five minutes from anywhere in the meeting."""
    return _stretch(meeting, 60, 300)


def original(meeting: Labelled) -> Labelled:
    return meeting


def paper_protocol(meeting: Labelled) -> Labelled:
    """ICSI as Purver et al. (2006) used it: without the chatter before a meeting and the reading of digits."""
    topics = sorted((topic for topic in meeting.topics if topic.level == 1), key=meeting.time_of)
    if not any(topic.title in _NOT_MEETING for topic in topics):
        return meeting
    edges = [*map(meeting.unit_of, topics), len(meeting.transcript)]
    order = meeting.transcript.turn.tolist()
    turns: list[Turn] = []
    kept = []
    for topic, first, stop in zip(topics, edges, edges[1:], strict=False):
        if topic.title not in _NOT_MEETING and stop > first:
            kept.append(topic.model_copy(update={"turn": len(turns)}))
            turns += [meeting.turns[index] for index in order[first:stop]]
    return replace(meeting, turns=turns, topics=kept) if turns else meeting


VIEWS: dict[str, Callable[[Labelled], Labelled]] = {
    view.__name__: view
    for view in (
        original,
        captions,
        utterances,
        anonymous,
        untimed,
        unpunctuated,
        subtitles,
        sentences,
        starts_only,
        foreign,
        cueless,
        translated,
        excerpt,
        snippet,
        paper_protocol,
    )
}
