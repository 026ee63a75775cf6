"""From a run of words back to the speakers' own spelling."""

import regex

from segmenter.chapters.titles.foreign.words import Words
from segmenter.chapters.titles.talk import LONGEST_WORD
from segmenter.text.tokens import UNSPACED

_BARE = regex.compile(r"[^\w\p{M}]*+(.*[\w\p{M}][+#]{0,2})?", regex.S)
_ARTICLE = regex.compile(r"^\w++['’]")
_SPACE_BY_UNSPACED = regex.compile(rf"(?<={UNSPACED}) +| +(?={UNSPACED})")
# A phrase is looked for in so much of the text that it lies in.
_MOST_CHARACTERS = 400


def spell(words: Words, start: int, stop: int) -> str | None:
    """None if punctuation or the like shows that these words are no phrase."""
    first, end = words.offsets.item(start), words.offsets.item(stop)
    return _unspaced(words, first, end) if words.language.is_unspaced else _spaced(words, start, first, end)


def _spaced(words: Words, start: int, first: int, end: int) -> str | None:
    talk = words.talk
    spanned = dict.fromkeys(talk.word[first:end].tolist())
    written = [talk.transcript.words[word].strip() for word in spanned]
    if max(map(len, written)) > 2 * LONGEST_WORD:
        return None
    bare = [_BARE.match(word)[1] or "" for word in written]
    if talk.tokens.of_word[talk.word[first]] < first:
        bare[0] = _ARTICLE.sub("", bare[0])
    text = " ".join(bare)
    if [form for word in bare for form in talk.split(word)] != [talk.tokens.forms[f] for f in talk.form[first:end]]:
        return None
    opens_sentence = not talk.inside_sentence[first] and bare[0][1:].islower()
    keeps_capital = words.is_name[start] or (words.is_noun[start] and not words.language.capitals_mark_names)
    return text[0].lower() + text[1:] if opens_sentence and not keeps_capital else text


def _unspaced(words: Words, first: int, end: int) -> str | None:
    talk, tokeniser = words.talk, words.language.tokeniser
    forms = [talk.tokens.forms[form] for form in talk.form[first:end].tolist()]
    # A word may run on into the next ones, where a recogniser has parted its characters.
    last = min(talk.word.item(end - 1) + len(forms[-1]), talk.word.item(first) + LONGEST_WORD)
    spanned = talk.transcript.words[talk.word.item(first) : last + 1]
    text = " ".join(word[:_MOST_CHARACTERS] for word in spanned)[:_MOST_CHARACTERS]
    places = [place for place, letter in enumerate(text) if letter not in " -"]
    folded = tokeniser.fold(text) if tokeniser else text
    found = "".join(folded[place].lower()[0] for place in places).find(wanted := "".join(forms))
    if found < 0:
        return "".join(forms) if len(text) == _MOST_CHARACTERS else None
    return str(_SPACE_BY_UNSPACED.sub("", text[places[found] : places[found + len(wanted) - 1] + 1]))
