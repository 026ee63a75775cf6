"""Lists of timed words or tokens, and the segments that they belong to."""

from collections import defaultdict
from itertools import groupby, pairwise
from typing import Any

from segmenter.formats.readers.pieces import Piece, count_words, group_words
from segmenter.formats.readers.vendors.listings import Listing
from segmenter.limits import Limits
from segmenter.text.tokens import ends_sentence
from segmenter.transcript.splitting import LONG_TURN_WORDS

_NOT_SPEECH = ("spacing", "audio_event", "unknown")
_PUNCTUATION_KINDS = ("punct", "punctuation")
_PUNCTUATION = ".,;:?!。，、？！"


def word_lists(listing: Listing, tokens: list[Piece], channels: list[str | None]) -> dict[int, list[Piece]]:
    """The whole words of each list and channel, by the index of its first token."""
    lists: dict[Any, list[int]] = defaultdict(list)
    for index, key in enumerate(zip(listing.owners, channels, strict=True)):
        lists[key].append(index)
    kinds = [kind.strip().lower() if isinstance(kind, str) else None for kind in listing.values("kind")]
    return {group[0]: _whole_words([(tokens[index], kinds[index]) for index in group]) for group in lists.values()}


def sentences_of(listing: Listing, tokens: list[Piece], limits: Limits) -> dict[int, list[Piece]]:
    """The same lists, with their words in sentences."""
    channels = listing.labels("channel")
    lists = word_lists(listing, tokens, channels)
    # Google ends each channel with all its words again, this time with their speakers.
    for _, group in groupby(sorted(lists, key=lambda first: channels[first] or ""), channels.__getitem__):
        *firsts, last = group
        earlier = [(word.start, word.text) for first in firsts for word in lists[first]]
        if earlier == [(word.start, word.text) for word in lists[last][: len(earlier)]]:
            lists |= {first: [] for first in firsts}
    texts = listing.parent.texts if listing.parent else []
    return {first: group_words(_spelt_as(texts[listing.owners[first]], it), limits) for first, it in lists.items()}


def _whole_words(tokens: list[tuple[Piece, str | None]]) -> list[Piece]:
    """Without spacing and noises, and with punctuation and parts of words joined to what they follow."""
    spoken = [(token, kind) for token, kind in tokens if kind not in _NOT_SPEECH and token.text]
    # Where most tokens carry the space before them, one that does not is the rest of a word.
    carry_spaces = 3 * sum(token.text[0] == " " != token.text[-1] for token, _ in spoken) > len(spoken)
    groups: list[list[Piece]] = []
    for (before, _), (token, kind) in pairwise([(Piece(""), None), *spoken]):
        is_punctuation = not token.text.strip(_PUNCTUATION) or (kind in _PUNCTUATION_KINDS and token.text not in "¿¡")
        goes_on = carry_spaces and token.text[0] != " " and token.text[0] < "\u0e00" and not before.text.isspace()
        if groups and (is_punctuation or (goes_on and _follows(groups[-1][-1], token))):
            groups[-1].append(token)
        elif not token.text.isspace():
            groups.append([token])
    for first, *rest in (group for group in groups if len(group) > 1):
        first.text += "".join(token.text for token in rest)
        first.end = max((token.end for token in (first, *rest) if token.end is not None), default=None)
    return [group[0] for group in groups]


def _follows(before: Piece, token: Piece) -> bool:
    return token.speaker == before.speaker and not (ends_sentence(before.text) and token.text[0].isupper())


def _spelt_as(text: str, words: list[Piece]) -> list[Piece]:
    """Some lists of words have no punctuation, but the text beside them has."""
    spellings = text.split(None, len(words))
    if len(spellings) == len(words):
        for word, spelling in zip(words, spellings, strict=True):
            word.text = spelling
    return words


def split_segment(segment: Piece, words: list[Piece], limits: Limits) -> list[Piece]:
    """The segment whole, unless its words show that it is long or has several speakers."""
    _fill_speakers(words, segment)
    speakers = {word.speaker for word in words} - {None}
    are_complete = 0.9 * len(segment.text.split()) <= len(words) <= 2 * count_words(segment.text)
    needs_cutting = len(speakers) > 1 or len(words) > LONG_TURN_WORDS
    if words and ((are_complete and needs_cutting) or not segment.text.strip()):
        words[0].start = segment.start if words[0].start is None else words[0].start
        words[-1].end = segment.end if words[-1].end is None else words[-1].end
        return group_words(_spelt_as(segment.text, words), limits)
    # A word's speaker outranks only a placeholder such as `SPEAKER_00`, not a name.
    if len(speakers) == 1 and (segment.speaker is None or segment.speaker.lower().startswith("speaker")):
        segment.speaker = speakers.pop()
    return [segment]


def _fill_speakers(words: list[Piece], segment: Piece) -> None:
    """A word that could not be aligned has no speaker. It goes with its sentence, or else with its segment."""
    sentences: list[list[Piece]] = [[]]
    for word in words:
        sentences[-1].append(word)
        if ends_sentence(word.text):
            sentences.append([])
    for number, sentence in enumerate(sentences):
        first_known = next((word.speaker for word in sentence if word.speaker is not None), segment.speaker)
        # A timed word with no speaker at the very start is the segment's own.
        speaker = segment.speaker if number == 0 and sentence and sentence[0].start is not None else first_known
        for word in sentence:
            speaker = word.speaker = speaker if word.speaker is None else word.speaker
