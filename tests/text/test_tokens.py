"""Tokenising and stemming many words at once."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from segmenter.text import tokens
from segmenter.text.lexicon import Lexicon
from segmenter.text.stemmers import NLTK_PORTER, SNOWBALL_PORTER, stem_forms
from segmenter.text.tokens import CAPITAL, ENDS_CLAUSE, ENDS_QUESTION, ENDS_SENTENCE, WORDS_1, final_mark, split_word

PIECES = [*"aZ7'’_-.?,\"“)ßİé\u0301Я½…\0\n 倉", "Dr.", "a'"]


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=8).map("".join), max_size=5))
@example(["a'b'c'd'e'f'g'h", "'a''b'", "a_'_b", ""])
def test_words_tokenised_together_have_the_tokens_and_marks_of_each_alone(words):
    found = WORDS_1.tokenise(words)
    assert len(found.of_word) == len(words) + 1
    for word, first, stop in zip(words, found.of_word, found.of_word[1:], strict=False):
        assert tuple(found.forms[form] for form in found.form[first:stop]) == split_word(word)
        marks = [0] * (stop - first)
        if marks:
            marks[0] |= CAPITAL * word[0].isupper()
            marks[-1] |= final_mark(word)
        assert found.marks[first:stop].tolist() == marks


def test_marks():
    found = WORDS_1.tokenise(["Dr.", "Follow-up,", "—", "ready?”"])
    assert found.marks.tolist() == [CAPITAL, CAPITAL, ENDS_CLAUSE, ENDS_SENTENCE | ENDS_QUESTION]


@pytest.mark.parametrize("stemmer", [NLTK_PORTER, SNOWBALL_PORTER])
def test_english_stems(stemmer):
    forms = ["meetings", "team's", "as", "os's", "cafés", "café", "1990s", "s" * 41]
    assert stem_forms(stemmer, forms) == ["meet", "team", "as", "os", "café", "café", "1990", "s" * 41]


def test_two_lexicons_stem_a_meeting_once(monkeypatch):
    calls = []
    monkeypatch.setattr(tokens, "stem_forms", lambda *given: calls.append(given) or stem_forms(*given))
    spoken = WORDS_1.tokenise("first budgets first budget".split())
    terms = [Lexicon(frozenset(stops), stemmer=SNOWBALL_PORTER).terms(spoken) for stops in (["first"], [])]
    assert [found.stem_of_form.tolist() for found in terms] == [[-1, 0, 0], [0, 1, 1]]
    assert len(calls) == 1
