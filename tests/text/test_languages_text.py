"""Words, stems and cues in each language, and the bounds on the work that one word can cause. All text is invented."""

import unicodedata
from types import SimpleNamespace

import pytest
from opencc import OpenCC
from support.polyglot import MEETINGS

from segmenter.chapters.titles.foreign.words import Words
from segmenter.features.phrases import PHRASE_GROUPS
from segmenter.methods.model_file import fingerprint
from segmenter.text import tokens
from segmenter.text.languages import recognition
from segmenter.text.languages.catalogue import EDITION, language_of
from segmenter.text.languages.english import PHRASES
from segmenter.text.languages.names import codes_with_files
from segmenter.text.languages.translating import as_english
from segmenter.text.tokenisers import Unspaced
from segmenter.text.tokens import ENDS_QUESTION, split_text

OTHERS = sorted({*codes_with_files()} - {"en"})
PINNED = {
    "de": "e55bb68249ac",
    "fr": "6cacd0f65522",
    "es": "a8938f9428b6",
    "pt": "dafdb6df9054",
    "it": "55d0e4877f78",
    "nl": "39838786390c",
    "zh": "e23f82ba5ddb",
}


def tokenised(code, text):
    return language_of(code).tokeniser.tokenise(split_text(text, 1000))


def forms(found):
    return [found.forms[form] for form in found.form]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("好,下一题?预算1,200.5元", ["好,", "下一题?", "预算1,200.5元"]),
        ("他说：「好。」然后", ["他说：「好。」", "然后"]),
        ("库" * 130, ["库" * 60, "库" * 60, "库" * 10]),
        ("Zoë’s plan,then", ["Zoë’s", "plan,then"]),
    ],
)
def test_words_end_at_clauses_where_there_are_no_spaces(text, words):
    assert split_text(text, 1000) == words


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("fr", "L’ordre qu'il a", "l ordre qu il a"),
        ("zh", "倉庫的租約，OK", "仓库 的 租约 ok"),
        ("zh", "仓 库 的 租 约", "仓库 的 租约"),
        ("ja", "それでは倉庫契約のテーマです", "それでは 倉庫 契約 の テーマ です"),
    ],
)
def test_tokens(code, text, expected):
    assert forms(tokenised(code, text)) == expected.split()


def test_a_question_mark_that_stands_alone_ends_the_question():
    assert tokenised("fr", "Des questions ? Non").marked(ENDS_QUESTION).tolist() == [False, True, False]


@pytest.mark.parametrize(
    ("code", "one", "other", "stop"),
    [("de", "verträge", "vertrag", "und"), ("es", "contratos", "contrato", "los"), ("ru", "склада", "склады", "что")],
)
def test_stems_and_stop_words_are_the_languages_own(code, one, other, stop):
    stem = language_of(code).lexicon.stem
    assert stem(one) == stem(other) is not None
    assert stem(stop) is None


def test_words_and_pairs_stand_for_english_cues():
    found = as_english(tokenised("de", "Kommen wir zum nächsten Thema, Hand. Sie kommen. Wir"), language_of("de"))
    assert forms(found) == ["let's", "move", "to", "next", "topic", "de:hand", "they", "come", "we"]


@pytest.mark.parametrize("code", OTHERS)
def test_each_file_is_whole(code):
    language = language_of(code)
    assert {*language.phrases} == {*PHRASES} <= {*PHRASE_GROUPS}
    assert {*language.titles.stock_titles} == {"opening", "closing", "chatter"}
    assert all(titles[-1][1] == "" for titles in language.titles.stock_titles.values())


def test_our_own_chinese_words_are_respelt_as_opencc_would():
    style = language_of("zh").titles
    own = [style.conjunction, *(title for titles in style.stock_titles.values() for title, _ in titles)]
    assert [style.respell(text, "倉庫") for text in own] == [*map(OpenCC("s2tw").convert, own)]


def test_the_edition_that_models_record_reads_as_it_always_did():
    """If this fails, a language's file or a library has changed what models answer. See docs/languages.md."""
    found = {}
    for code in MEETINGS:
        language, spoken = language_of(code), tokenised(code, MEETINGS[code])
        stems = [*map(language.lexicon.stem, forms(spoken))]
        found[code] = fingerprint([sorted(language.lexicon.stop_words), language.cues, language.phrases, stems])
    assert (EDITION, found) == ("languages-1", PINNED)


@pytest.mark.parametrize("code", [None, "en", "de", "fr", "zh", "ja"])
def test_normalising_a_word_of_combining_marks_is_linear(segmenter, monkeypatch, code):
    """Sorting a run of n marks takes up to n² steps."""
    steps = []

    def normalize(form, text):
        steps.append(sum(map(bool, map(unicodedata.combining, text))) ** 2)
        return unicodedata.normalize(form, text)

    monkeypatch.setattr(tokens, "unicodedata", SimpleNamespace(normalize=normalize))
    segmenter.segment([{"words": "a" + "\u0301\u0323" * 40_000}], language=code)
    assert 80_000 < sum(steps) < 80_000 * 300


def test_an_ordinary_word_is_still_composed():
    assert tokens.split_word("Vie\u0302\u0323t") == ("việt",)


def test_a_dictionary_is_shown_bounded_runs_and_punctuation_is_one_piece():
    shown = []
    tokeniser = Unspaced("invented", lambda run: shown.append(len(run)) or [run])
    assert len(tokeniser.tokenise(["库" * 20_000])) == len(shown) == 40
    assert len([*tokeniser._pieces("库" + " ，" * 20_000)]) == 2


def test_recognition_reads_a_bounded_sample(monkeypatch):
    read = []
    monkeypatch.setattr(recognition, "WORDS_1", SimpleNamespace(split=lambda text: read.append(len(text)) or ["the"]))
    recognition.recognise(["x" * 1000] * 100_000)
    assert 0 < sum(read) <= 50 * 8 * 41


def test_a_long_word_is_not_stemmed():
    word = "verträge" * 10
    assert language_of("de").lexicon.stem(word) == word


@pytest.mark.parametrize("code", ["de", "zh"])
def test_a_long_word_is_not_tagged_or_spelt_for_a_title(segmenter, monkeypatch, code):
    shown = []

    def passes(words, test, real=Words._passes):
        return real(words, lambda form: shown.append(len(form)) or test(form))

    monkeypatch.setattr(Words, "_passes", passes)
    result = segmenter.segment([{"words": "Der Haushalt, a" + "\u0301\u0323" * 40_000}], language=code)
    assert 0 < max(shown) <= 40
    assert result["segments"][0]["title"].endswith("Haushalt")
