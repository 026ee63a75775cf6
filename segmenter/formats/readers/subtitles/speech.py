"""From cues to turns: who speaks in each, wherever the file says so."""

import re
from itertools import islice, pairwise

from segmenter.formats.clock import CLOCK
from segmenter.formats.readers.bounds import refuse_too_much_speech
from segmenter.formats.readers.names import are_names, as_name, carry_names, looks_like_name, recurring, take_names
from segmenter.formats.readers.pieces import Piece
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.subtitles.cues import Cue, plain, unroll, without_highlights
from segmenter.formats.readers.timeline import join_parts
from segmenter.limits import enforce
from segmenter.text.sounds import names_only_sounds

_VOICE = re.compile(r"<v(?:\.[^\s<>]{0,80})?\s([^<>]{0,200})>", re.IGNORECASE)
_QUOTED_IN_ID = re.compile(r'\d{1,9} "(.{0,80})"(?: \(.{0,60}\))?')
_BRACKETED = re.compile(r"^\((.+)\)$")
_COUNTED_NAME = re.compile(r"([^\W\d]\D{0,79}?)[ _#-]{1,3}(\d{1,9})")
_COUNTER = re.compile(r"^\d{1,9}[ .:)-]{1,3}(?=\D)")
_NUMBERED_SPEAKER = re.compile(r"speaker[ _]?\w{1,4}", re.IGNORECASE)
_OPENING_TIME = re.compile(rf"\[{CLOCK}\]")


def cue_pieces(cues: list[Cue], source: Source) -> list[Piece]:
    unroll(cues)
    cues = without_highlights(cues)
    enforce(source.limits, "turns", sum(bool(cue.lines) for cue in cues), at_least=True)
    refuse_too_much_speech((line for cue in cues for line in cue.lines), source.limits)
    _names_on_first_lines(cues)
    voiced = ((cue, piece) for cue in cues for piece in _voices(cue))
    spoken = [(cue, piece) for cue, piece in voiced if piece.text[0].isalnum() or not names_only_sounds(piece.text)]
    pieces = [piece for _, piece in spoken]
    named = [index for index, piece in enumerate(pieces) if piece.speaker is not None]
    # Teams closes its voice tags, and a cue with none is by someone unknown.
    is_closed = any("</v>" in line for cue in cues[:20] for line in cue.lines)
    named = named or _names_in_ids(spoken) or take_names(pieces)
    repeated = sum(pieces[a].speaker == pieces[b].speaker and b == a + 1 for a, b in pairwise(named))
    nameless = len(pieces) - len(named)
    # Zoom names every cue, so its rare nameless one is unknown. Others name only a change of speaker.
    names_only_changes = (repeated == 0 and nameless > 1) if is_closed else repeated <= nameless
    if names_only_changes:
        carry_names(pieces)
    seams = [i for i, ((a, _), (b, _)) in enumerate(pairwise(spoken), 1) if a is not b and (a.ends_file or b.id == "1")]
    join_parts(pieces, source, seams)
    for cue, piece in spoken:
        piece.id = None if cue.id is None or cue.id.isdecimal() else cue.id
    return pieces


def refuse_too_many_voices(source: Source) -> None:
    tags = {found[1] for found in islice(_VOICE.finditer(source.text), source.limits.max_turns)}
    enforce(source.limits, "speakers", len(set(map(plain, tags)) - {""}), at_least=True)


def _names_on_first_lines(cues: list[Cue]) -> None:
    """As in the text of a Teams document, and in round brackets in Google Meet's recordings."""
    headed = [cue for cue in cues if len(cue.lines) > 1]
    names = [_BRACKETED.sub(r"\1", cue.lines[0]) for cue in headed]
    if len(headed) < max(2, 0.8 * len(cues)) or any(set(name) & set(":<[") for name in names):
        return
    head_sentences = all(
        as_name(name) and looks_like_name(name) and cue.lines[1][0].isupper()
        for name, cue in zip(names, headed, strict=True)
    )
    if head_sentences or are_names(names):
        for name, cue in zip(names, headed, strict=True):
            cue.lines[0] = f"<v {name}>"


def _without_counters(ids: dict[int, str]) -> dict[int, str]:
    """`1 Ana` or `Ana-1` without the counter that makes the id unique."""
    ends = {index: found for index, cue_id in ids.items() if (found := _COUNTED_NAME.fullmatch(cue_id))}
    names, numbers = {found[1] for found in ends.values()}, [int(found[2]) for found in ends.values()]
    counts_up = len(ends) == len(ids) and all(b == a + 1 for a, b in pairwise(numbers))
    if counts_up and len(names) > 1 and all(map(looks_like_name, names)):
        return {index: found[1] for index, found in ends.items()}
    return {index: _COUNTER.sub("", cue_id, count=1).rstrip(":") for index, cue_id in ids.items()}


def _names_in_ids(spoken: list[tuple[Cue, Piece]]) -> list[int]:
    """An id is unique, so one that recurs is a name. Webex puts the name in quotes."""
    ids = {index: cue.id for index, (cue, _) in enumerate(spoken) if cue.id and not cue.id.isdecimal()}
    names = {index: found[1] for index, cue_id in ids.items() if (found := _QUOTED_IN_ID.fullmatch(cue_id))}
    if not names:
        names = _without_counters(ids)
        distinct = set(names.values())
        are_numbered = len(names) > 1 and all(map(_NUMBERED_SPEAKER.fullmatch, distinct))
        are_codes = any(sum(map(str.isdigit, name)) > 4 for name in distinct if " " not in name)
        are_few = not recurring(names.values()) and len(names) < len(spoken)
        if not are_numbered and (are_codes or are_few or not are_names(list(names.values()))):
            return []
    for index, name in names.items():
        cue, piece = spoken[index]
        cue.id, piece.speaker = None, name or None
        piece.text = piece.text.removeprefix(f"{name}: ")
    return list(names)


def _voices(cue: Cue) -> list[Piece]:
    """A piece for each voice in the cue, which share its time by their length."""
    opening, *rest = _VOICE.split(" ".join(cue.lines))
    if not rest:
        return [Piece(text, cue.start, cue.end)] if (text := plain(opening)) else []
    voices = zip(map(plain, rest[::2]), map(plain, rest[1::2]), strict=True)
    parts = [(None, plain(opening)), *(_without_label(name, text) for name, text in voices)]
    rate = (cue.end - cue.start) / max(sum(len(text) for _, text in parts), 1)
    pieces, start = [], cue.start
    for speaker, text in parts:
        if text:
            pieces.append(Piece(text, start, start + rate * len(text), speaker=speaker or None))
            start += rate * len(text)
    return pieces


def _without_label(name: str, text: str) -> tuple[str, str]:
    """noScribe saves the name and the time as if they were spoken, and puts `//` around overlapping speech."""
    if name.startswith("//"):
        name, text = name[2:], text.removeprefix("//").removesuffix("//")
    text = text.removeprefix(f"{name}:").lstrip() if name else text
    return name, text[found.end() :].lstrip() if (found := _OPENING_TIME.match(text)) else text
