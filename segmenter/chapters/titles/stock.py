"""Stock titles that suit what was said in a chapter's tokens."""

from collections.abc import Iterator, Sequence

from segmenter.chapters.titles.talk import Talk

_OPENING_TOKENS = 50


def kind_titles(talk: Talk, kind: str, tokens: range, is_first: bool) -> Iterator[str]:
    """The stock titles for a chapter of this kind, best first."""
    stock = talk.lists.stock_titles
    return suited(talk, stock.get(f"first_{kind}", stock[kind]) if is_first else stock[kind], tokens)


def kind_frame(talk: Talk, kind: str, tokens: range) -> str | None:
    """A wording such as "Q&A on {}", if one suits the chapter's first words."""
    return next(suited(talk, talk.lists.stock_titles.get(f"{kind}_frame", ()), tokens[:_OPENING_TOKENS]), None)


def suited(talk: Talk, titles: Sequence[Sequence[str]], tokens: range) -> Iterator[str]:
    """Each title comes with English signs, such as "agenda thank+you". It suits if it has none, or one was said."""
    forms = talk.cue_tokens.form[tokens.start : tokens.stop].tolist()
    spoken = f"+{'+'.join(map(talk.cue_tokens.forms.__getitem__, forms))}+"
    return (title for title, signs in titles if not signs or any(f"+{sign}+" in spoken for sign in signs.split()))
