"""Gates on real meetings in other languages, none of which the shipped model was trained on."""

import json

import pytest

from segmenter.datasets.corpora import load_corpora
from segmenter.evaluation.outcomes import outcome_of
from segmenter.methods.model_file import shipped_model
from segmenter.metrics import summarise
from segmenter.schema import Options
from segmenter.text.languages.catalogue import language_of

PUBLIC = {"french": "fr", "german": "de", "spanish": "es", "chinese": "zh"}


def test_public_meetings(data):
    meetings = load_corpora([data / "corpora" / corpus for corpus in PUBLIC])
    outcomes = [outcome_of(m, shipped_model("rules").method, options=Options(split_turns=True)) for m in meetings]
    found, silent = summarise([o.found for o in outcomes]), summarise([o.baseline for o in outcomes])
    assert found.f1 >= 0.55
    assert 0.75 <= found.count_ratio <= 1.33
    assert found.pk < silent.pk - 5


@pytest.mark.parametrize(("corpus", "code"), (PUBLIC | {"vcsum": "zh", "japanese": "ja"}).items())
def test_meetings_are_recognised_and_no_title_has_a_function_word_at_its_edge(segmenter, data, corpus, code):
    language = language_of(code)
    for path in sorted((data / "corpora" / corpus).glob("*.json"))[:3]:
        result = segmenter.segment(json.loads(path.read_text())["turns"], split_turns=True)
        assert result["language"] == code
        for title in (segment["title"] for segment in result["segments"] if segment["kind"] == "topic"):
            words = language.tokeniser.split(title)
            assert not {words[0], words[-1]} & language.lexicon.stop_words or "-" in title, title
            assert "and" not in words
