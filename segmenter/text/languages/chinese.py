"""Chinese. Traditional characters are read as simplified ones, and jieba finds the words."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import regex

from segmenter.text.languages.language import Language
from segmenter.text.tokenisers import Unspaced

_HAN, _KANA, _LETTER = (regex.compile(pattern) for pattern in (r"\p{Han}", r"[\p{Hiragana}\p{Katakana}]", r"\p{L}"))
# jieba's tags for nouns, verbal nouns, abbreviations, set terms, foreign words and words that it does not know.
_NOUN_TAGS = ("n", "vn", "an", "j", "l", "eng", "x")
_PERSON_TAG = "nr"
# Words with a function word stuck to them, forms of address, and counts such as "two of".
_NO_TERM = regex.compile(
    "^[是的了我你他她它这那也很]|[是的了吗呢啊]$|一下$|不好$|.(?:老师|总|哥|姐|先生|女士|市长|主席|主任|教授|博士|经理|议员)$"
    "|^[一两三四五六七八九十几本][位个次]$"
)
# These function words are also parts of nouns, such as 都市 and 小说.
_MAY_BE_STUCK = regex.compile("^[就都]|[说吧]$")
# For our own words. OpenCC's tables in this direction take 40 MB.
_TRADITIONAL = str.maketrans("与开场议绍辞后续总结语会准备闲继", "與開場議紹辭後續總結語會準備閒繼")


def _is_chinese(text: str) -> bool:
    """A character says as much as three letters. Japanese has as many kana as characters, or more."""
    characters = len(_HAN.findall(text))
    return 4 * characters > len(_LETTER.findall(text)) and 5 * len(_KANA.findall(text)) < characters


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC("t2s").convert


def _simplified(text: str) -> str:
    """Character by character, so that places in the text stay the same."""
    characters = _HAN.findall("".join(set(text)))
    simple = _converter()(" ".join(characters)).split()
    return text.translate({ord(old): new for old, new in zip(characters, simple, strict=True) if len(new) == 1})


def _cut(run: str) -> Sequence[str]:
    import rjieba

    return rjieba.cut(run)


def _is_noun(form: str) -> bool:
    import rjieba

    tag = rjieba.tag(form)[-1][1]
    return tag.startswith(_NOUN_TAGS) and not tag.startswith(_PERSON_TAG)


def _is_no_term(form: str) -> bool:
    import rjieba

    # With no guessing, jieba parts a word that is not in its dictionary.
    return bool(_NO_TERM.search(form) or (_MAY_BE_STUCK.search(form) and len(rjieba.cut(form, False)) > 1))


def _respell(title: str, sample: str) -> str:
    """A fifth or more of a traditional text's characters are not the simplified ones."""
    changed = sum(map(str.__ne__, sample, _simplified(sample)))
    return title.translate(_TRADITIONAL) if 20 * changed > len(_HAN.findall(sample)) else title


def complete(language: Language) -> Language:
    """Add what `data/zh.toml` cannot hold."""
    titles = language.titles and replace(language.titles, is_noun=_is_noun, is_unfit=_is_no_term, respell=_respell)
    return replace(language, tokeniser=Unspaced("chinese", _cut, _simplified), is_script=_is_chinese, titles=titles)
