"""Stock titles that suit what was said in a chapter's tokens."""

from collections.abc import Iterator, Sequence

from segmenter.chapters.titles.talk import Talk

_OPENING_TOKENS = 50


def kind_titles(talk: Talk, kind: str, tokens: range, is_first: bool) -> Iterator[str]:
    """Best first."""
    stock = talk.lists.stock_titles
    return _suited(talk, stock.get(f"first_{kind}", stock[kind]) if is_first else stock[kind], tokens)


def kind_frame(talk: Talk, kind: str, tokens: range) -> str | None:
    """Stock words around `{}`, if some suit the way that the chapter starts."""
    return next(_suited(talk, talk.lists.stock_titles.get(f"{kind}_frame", ()), tokens[:_OPENING_TOKENS]), None)


def _suited(talk: Talk, titles: Sequence[Sequence[str]], tokens: range) -> Iterator[str]:
    spoken = f"+{'+'.join(map(talk.tokens.forms.__getitem__, talk.form[tokens.start : tokens.stop].tolist()))}+"
    return (title for title, signs in titles if not signs or any(f"+{sign}+" in spoken for sign in signs.split()))
