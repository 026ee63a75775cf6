"""Adding a language with a data file alone. All text is invented."""

import shutil

import pytest
from support.polyglot import BY_PARAGRAPH, turns_in

from segmenter import InputError
from segmenter.text.languages import loading, names, tables
from segmenter.text.languages.catalogue import language_of


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the data, which the package reads instead of its own."""
    shutil.copytree(tables.DATA, tmp_path, dirs_exist_ok=True)
    for module in (tables, loading, names):
        monkeypatch.setattr(module, "DATA", tmp_path)
    language_of.cache_clear()
    names.codes_with_files.cache_clear()
    yield tmp_path
    language_of.cache_clear()
    names.codes_with_files.cache_clear()


def test_a_copy_of_the_template_gives_a_language_cues_and_titles(segmenter, folder):
    (folder / "lb.toml").write_text((folder / "template.toml").read_text(), "utf-8-sig", newline="\r\n")
    result = segmenter.segment(turns_in("de"), language="lb", **BY_PARAGRAPH)
    assert language_of("lb").cues["kommen wir"] == "let's move"
    assert (result["language"], result["warnings"]) == ("lb", [])
    assert "Mietvertrag" in result["segments"][1]["title"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'cues = "next: a\n', "line 1"),
        ('stop_words = "mój"'.encode("cp1250"), "utf-8"),
        (b'stopwords = "a"', "stopwords: there is no such key"),
        (b'stop_words = ["a"]', "stop_words: Input should be a valid string"),
        (b'cues = "next dalej"', "`next dalej` needs exactly one colon"),
        (b'cues = "next: dalej; then: dalej"', "`dalej` is listed twice"),
        (b'cues = "thank+you: dzieki"', "`dzieki` must have as many words"),
        (b'[phrases]\ngreeting = "a"', "greeting: there is no such key"),
        (b'[titles]\nconjuction = " i "', "titles.conjuction: there is no such key"),
        (b'[titles]\nlinks = "do na"', "titles.links"),
        (b'[titles]\nverb_forms = "(a"', "`(a` is not a regular expression"),
        (b'[titles.stock_titles]\nopening = ["Powitanie"]', "titles.stock_titles.opening.0"),
        (b'[titles.stock_titles]\nstart = [["Powitanie", ""]]', "start: there is no such key"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(segmenter, folder, content, cause):
    (folder / "pl.toml").write_bytes(content)
    with pytest.raises(InputError, match=r"pl\.toml is faulty") as refusal:
        segmenter.segment([{"words": "Dzień dobry"}], language="pl")
    assert cause in str(refusal.value)


def test_a_file_that_is_not_named_by_a_code_is_not_passed_over(segmenter, folder):
    (folder / "polish.toml").write_text("")
    with pytest.raises(InputError, match=r"Rename polish\.toml"):
        segmenter.segment(turns_in("de"))
