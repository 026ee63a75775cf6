"""Meetings in other languages, through the library, the service and the command. All text is invented."""

import json
import subprocess
import sys

import joblib
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import EXAMPLE, FIXTURES, cli, codes, places, refusal
from support.polyglot import BY_PARAGRAPH, MEETINGS, turns_in

from segmenter import InputError, ModelError, Segmenter
from segmenter.methods.model_file import SHIPPED
from segmenter.text.agenda_items import is_opening
from segmenter.text.languages.catalogue import language_of

POLISH = (
    "Dzień dobry wszystkim. Dzisiaj musimy omówić budżet magazynu, bo umowa kończy się jesienią, a właściciel chce "
    "podnieść czynsz. Myślę, że budżet magazynu jest za mały i że trzeba o tym porozmawiać z zarządem."
)
JAPANESE = "次に、倉庫の契約について話します。倉庫の契約は秋に終わります。倉庫の契約を一年だけ延長しましょう。"


def said(text):
    return [{"words": text}]


def titles(result):
    return [segment["title"] for segment in result["segments"]]


@pytest.mark.parametrize(
    ("code", "expected"),
    {
        "de": ["Begrüßung und Tagesordnung", "Mietvertrag für die Lagerhalle", "Abschluss"],
        "fr": ["Accueil et ordre du jour", "Bail de l'entrepôt", "Conclusion"],
        "es": ["Bienvenida y orden del día", "Alquiler del almacén", "Cierre"],
        "pt": ["Boas-vindas e agenda", "Aluguel do galpão", "Encerramento"],
        "it": ["Benvenuto e ordine del giorno", "Affitto del magazzino", "Chiusura"],
        "nl": ["Opening en agenda", "Huur van het magazijn", "Afsluiting"],
        "zh": ["開場與議程", "倉庫租約", "總結與結束"],
    }.items(),
)
def test_a_meeting_with_english_terms_is_recognised_and_titled_in_its_own_language(segmenter, code, expected):
    result = segmenter.segment(turns_in(code), **BY_PARAGRAPH)
    assert (result["language"], codes(result)) == (code, [])
    assert [segment["kind"] for segment in result["segments"]] == ["opening", "topic", "topic", "topic", "closing"]
    assert [titles(result)[place] for place in (0, 1, 4)] == expected


@pytest.mark.parametrize("code", MEETINGS)
def test_a_languages_cues_raise_the_breaks_that_they_open(segmenter, code):
    def announced(language):
        breaks = segmenter.segment(turns_in(code), language=language)["breaks"]
        return sum(entry["probability"] for entry in breaks[1:3])

    assert announced(code) > 1.5 * announced("und")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (JAPANESE, "倉庫の契約"),
        ("Hablamos de la deuda y de los impuestos. La deuda sube, y los impuestos también.", "Impuestos y deuda"),
        ("Hablamos de la financiación. La financiación baja, y con ella los impuestos.", "Financiación e impuestos"),
        ("Voici l'iPhone. Nous avons l'iPhone, et vous avez aussi l'iPhone.", "iPhone"),
        ("Das ist von Frau Lindqvist. Ich danke Frau Lindqvist für den Haushalt.", "Haushalt"),
        ("我 们 来 谈 仓 库 租 约 仓 库 租 约 到 期 了", "仓库租约"),
        ("Y es que la diputada Inés Quiroga no está con nosotros, pero lo de la deuda es de ella.", "Deuda"),
        ("谢谢卢老师。卢老师说了小说，卢老师很好。", "小说"),
        ("Es geht um die Grundsteuer. Die Grundsteuer ist eine Steuer, und die Steuer ist hoch.", "Grundsteuer"),
    ],
)
def test_titles_are_spelt_and_joined_as_the_language_does(segmenter, text, title):
    assert titles(segmenter.segment(said(text))) == [title]


@pytest.mark.parametrize(
    ("text", "code", "is_warned"),
    [
        ("Budget", "en", False),
        ("No, no, a la carte", "en", False),
        ("Merci Zoé", "und", True),
        ("Guten Morgen, wir beginnen heute mit dem Haushalt.", "de", False),
        ("Kubernetes Grafana Terraform Postgres Redis Kafka " * 4, "und", True),
        (POLISH, "pl", True),
        (JAPANESE, "ja", False),
    ],
)
def test_recognition_does_not_guess_wildly_and_warns_only_where_there_are_no_cues(segmenter, text, code, is_warned):
    result = segmenter.segment(said(text))
    assert (result["language"], "not_english" in codes(result)) == (code, is_warned)


def test_a_language_with_no_file_has_the_libraries_stop_words(segmenter):
    assert titles(segmenter.segment(said(POLISH))) == ["Budżet magazynu"]


def test_chinese_turns_are_split_at_sentences_and_quoted_whole(segmenter):
    monologue = [{"speaker": "A", "start": 0, "end": 450, "words": MEETINGS["zh"].replace("\n", "")}]
    result = segmenter.segment(monologue, split_turns=True, segments=3, explain=True)
    assert len(result["breaks"]) == MEETINGS["zh"].count("。") + MEETINGS["zh"].count("？") - 1
    quotes = [why.split("“")[1].strip("…”") for b in result["boundaries"] for why in b["why"] if "“" in why]
    assert quotes
    assert all(len(quote) < 50 and quote in monologue[0]["words"] for quote in quotes)


def test_an_agenda_is_followed_through_elisions(segmenter):
    agenda = ["Bail de l'entrepôt", "Site internet", "Fête de Noël"]
    result = segmenter.segment(turns_in("fr"), agenda=agenda, **BY_PARAGRAPH)
    assert [segment["agenda_item"] for segment in result["segments"][1:4]] == [0, 1, 2]


@pytest.mark.parametrize(("code", "item"), [("de", "Begrüßung"), ("zh", "開場"), ("fr", "Welcome")])
def test_an_agendas_opening_is_known_in_the_meetings_language_or_in_english(code, item):
    assert is_opening(item, language_of(code))
    assert not is_opening("Budget", language_of(code))


def test_a_pin_counts_chinese_words_as_the_answer_does(segmenter):
    turns = [{"start": 0, "end": 450, "words": MEETINGS["zh"].replace("\n", "")}]
    offered = segmenter.segment(turns, split_turns=True)["breaks"][7]
    pin = {"turn": 0, "word": offered["word"], "title": "預算"}
    result = segmenter.segment(turns, language="zh-Hant", pinned=[pin], segments=2)
    assert (result["boundaries"][0]["time"], titles(result)[1]) == (offered["time"], "預算")


@pytest.mark.parametrize(("code", "named"), [("de", None), ("zh", None), ("pt", "pt-BR")])
def test_a_live_meeting_keeps_its_language_and_its_final_chapters(segmenter, code, named):
    turns, live, final = turns_in(code), True, []
    for count in range(1, len(turns) + 1):
        result = segmenter.segment(turns[:count], language=named, live=live, ended=count == len(turns), threshold=0.1)
        starts = [segment["start"] for segment in result["segments"] if segment["final"]]
        assert (result["language"], starts[: len(final)]) == (code, final)
        live, final = result["live"], starts
    assert len(final) > 1


def test_the_caller_can_name_the_language(segmenter, server, tmp_path):
    turns = turns_in("es")
    (tmp_path / "meeting.json").write_text(json.dumps({"turns": turns}))
    answers = (
        segmenter.segment(turns, language="pt-BR"),
        server.http.post("/segment", json={"turns": turns, "options": {"language": "PT"}}).json(),
        server.http.post("/segment/file?language=pt", json={"turns": turns}).json(),
        json.loads(cli("segment", tmp_path / "meeting.json", "--language=pt_PT", "--output=json").stdout),
    )
    assert [answer["language"] for answer in answers] == ["pt"] * 4


def test_a_bad_code_is_refused(segmenter, server):
    assert refusal(server, said("Hallo"), {"language": "german"}) == (
        "unknown_language",
        ["body", "options", "language"],
    )
    assert server.http.post("/segment/file?language=xx", content="Ana: Hallo").status_code == 422
    with pytest.raises(InputError, match="ISO 639-1"):
        segmenter.segment(said("Hallo"), language="")
    failed = cli("segment", EXAMPLE, "--language=xx")
    assert failed.returncode and len(failed.stderr.splitlines()) == 1


def test_english_loads_nothing_of_the_other_languages():
    script = f"""
import json, sys, segmenter
segmenter.Segmenter().segment(json.load(open({str(EXAMPLE)!r}))["turns"], split_turns=True, explain=True)
print(*sys.modules)"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "segmenter.text.languages.recognition" in loaded
    assert not {"py3langid", "rjieba", "opencc", "segmenter.text.languages.loading"} & {*loaded}


@pytest.mark.parametrize("code", ["fr", "zh"])
def test_a_model_of_format_1_reads_every_language_alike(code):
    old = Segmenter(FIXTURES / "rules-v1-shipped.joblib")
    recognised, as_english = (old.segment(turns_in(code), split_turns=True, language=tag) for tag in (None, "en"))
    assert (recognised["breaks"], places(recognised)) == (as_english["breaks"], places(as_english))
    assert (recognised["language"], codes(recognised)) == (code, ["not_english"])


def test_a_model_that_needs_another_edition_of_the_languages_is_refused(tmp_path):
    file = joblib.load(SHIPPED / "paper.joblib")
    file["model"]["recipe"]["other_languages"] = "languages-99"
    joblib.dump(file, tmp_path / "newer")
    with pytest.raises(ModelError, match="newer release"):
        Segmenter(tmp_path / "newer")


PIECES = [
    *"的倉庫。，「」のカーß İ々_-'’?.́\t\n",
    "l'",
    "租約",
    "de ",
    " la ",
    "Haus",
    "d'eau",
    "7",
    "M. ",
    "𠮷",
    "สวัสดี",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@pytest.mark.parametrize("code", [None, "de", "fr", "nl", "zh", "ja", "th", "ru"])
@given(
    turns=st.lists((TEXTS | st.lists(TEXTS, max_size=4)).map(lambda words: {"words": words}), min_size=1, max_size=3)
)
def test_any_text_can_be_read_as_any_language(segmenter, code, turns):
    result = segmenter.segment(turns, language=code, split_turns=True, explain=True, segments=len(turns), min_seconds=0)
    assert {turn for segment in result["segments"] for turn in segment["turns"]} == {*range(len(turns))}
    assert all(title is None or title == title.strip() != "" for title in titles(result))
