"""Word, PDF, Excel, HTML and Markdown. Every file here is invented."""

# A sample file reads best on one line.
# ruff: noqa: E501

import sys

import pytest
from support.documents import paragraph, pdf, table, word, workbook, zipped
from support.reading import NO_ENDS, codes, rows

from segmenter import InputError, LimitError

PICTURE = "<drawing><t>avatar</t></drawing>"
FIRST, SECOND = "[0:01] Ana: Hello, all.", "[1:03] José: Next up."
HEADER = ("Time", "Speaker", "Text")
STYLES = '<style styleId="Kop"><name val="heading 2"/></style><style styleId="Note"><rPr><vanish/></rPr></style>'
DOCUMENTS = {
    "Word with hidden text and ruby": word(paragraph(FIRST, "<rPr><vanish/></rPr><t> No.</t>", '<rPr><rStyle val="Note"/></rPr><t> No.</t>') + paragraph("[1:03] José: ", "<ruby><rt><r><t>nekst</t></r></rt><rubyBase><r><t>Next</t></r></rubyBase></ruby>", '<rPr><vanish val="0"/></rPr><t> up.</t>'), styles=STYLES),
    "Word with a Dutch heading": word(paragraph(FIRST) + '<p><pPr><pStyle val="Kop"/></pPr><r><t>Verf</t></r></p>' + paragraph(SECOND), styles=STYLES),
    "Word with a merged row": word(table(HEADER, ("0:01", "Ana", "Hello, all."), ("Paint",), ("1:03", "José", "Next up.")).replace("<tc><p><r><t>Paint", '<tc><tcPr><gridSpan val="3"/></tcPr><p><r><t>Paint')),
    "a transcript in one cell": f"<html><table><tr><td><p>{FIRST}</p><p>{SECOND}</p></td></tr></table></html>",
    "merged cells": '<table><tr><th>Room<th>Time<th>Speaker<th>Text<tr><td rowspan="2">A<td>0:01<td>Ana<td><p>Hello,<p>all.<tr><td>1:03<td>José<td>Next up.</table>',
    "a page with no body tag": f"<!DOCTYPE html><title>T</title><article><p>{FIRST}<p>{SECOND}</article>",
    "a PDF with page headers": pdf(["Boatyard", "Ana 0:01", "Hello,", "1"], ["Boatyard", "all.", "José 1:03", "Next up.", "2"]),
    "a workbook": workbook([["Sync"]], [HEADER, [1.0, "Ana", "Hello, all."], [63.0, "José", "Next up."]]),
    "a workbook of one column": workbook([[FIRST], [SECOND]]),
    "Word, as Teams writes it": word(paragraph("Sync") + "<p/>" + paragraph(PICTURE, "<br/>", "Ana   ", "0:01", "<br/>", "Hel", "lo, all.") + paragraph(PICTURE, "<br/>", "José", "1:03", "<br/>", "Next up.") + paragraph("Ana", " stopped transcription")),
    "Word with tracked changes": word(paragraph("[0:01] Ana: Hello, all.") + "<p><r><t>[1:03] José: Next </t></r><del><r><delText>down</delText></r></del><ins><r><t>up.</t></r></ins></p>"),
    "Word with a table": word(table(("Time", "Speaker", "Text"), ("0:01", "Ana", "Hello, all."), ("1:03", "José", "Next up."))),
    "a podcast's fragment": "<cite>Ana:</cite><time>0:01</time><p>Hello,\n  all.</p>\n<cite>Jos&eacute;:</cite>\n<time>1:03</time>\n<p>Next <i>up</i>.</p>",
    "a whole page": "<!DOCTYPE html><html><head><title>T</title><style>p {}</style></head><body><nav>Home</nav><h1>Sync</h1><div><span>Ana</span><span>0:01</span><p>Hello, all.</p></div><div><span>José</span><span>1:03</span><p>Next up.</p></div><script>a = 1</script><footer>All rights reserved.</footer></body></html>",
    "a page with buttons": "<html><p><button>0:01</button> <span>Ana:</span> Hello, all.<button>Copy</button><p><button>1:03</button> <span>José:</span> Next up.",
    "a page of verbatim text": "<html><pre>[0:01] Ana: Hello, all.\n[1:03] José: Next up.</pre></html>",
    "Markdown with pictures by reference": "![][image1]**Ana **0:01  \nHello, all\\.\n\n![][image1]__José__ 1:03\\\nNext `up`.\n\n[image1]: <data:image/png;base64,AAAA>",
    "a Markdown table": "| Time | Speaker | Text |\n|:--|---|---|\n| 0:01 | **Ana** | Hello, all. |\n| 1:03 | **José** | Next up. |\n",
}  # fmt: skip


@pytest.mark.parametrize("name", DOCUMENTS)
def test_documents_are_read_as_their_text(name):
    assert rows(DOCUMENTS[name]) == NO_ENDS


def test_a_word_document_is_bounded_and_resolves_no_entity(tmp_path):
    with pytest.raises(LimitError, match="unpacks"):
        rows(zipped({"word/document.xml": b" " * 40_000_000}))
    with pytest.raises(LimitError, match="tags"):
        rows(word("<p/>" * 1_000_001))
    (tmp_path / "private").write_text("Ana: Hello.")
    for entity in ('"Ana: Hello."', f'SYSTEM "{(tmp_path / "private").as_uri()}"'):
        with pytest.raises(InputError, match="entities"):
            rows(word(paragraph("&x;"), f"<!DOCTYPE document [<!ENTITY x {entity}>]>"))


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"ID3\x03" + bytes(50), "transcript is needed"),
        (b"\xff\xfb\x90\x00" + bytes(range(256)), "transcript is needed"),
        (b"\0\0\0\x20ftypisom" + bytes(range(50)), "transcript is needed"),
        (b'<?xml version="1.0"?>\n<svg><text>Hi</text></svg>', "picture"),
        (b"%PDF-1.4\n", "PDF file is damaged"),
        (pdf([], ["2"]), "scan"),
        (pdf(["Scanned with a telephone"], scanned=[0]), "scan"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(range(256)), "Export the transcript as text, DOCX"),
        (b"{\\rtf1 Ana: Hello.}", "not a transcript in a format"),
        (zipped({"xl/workbook.xml": "<x/>"}), "XLSX file is damaged"),
        (zipped({"notes.txt": "Hi"}), "Unpack"),
        (zipped({"word/document.xml": "<document><p>"}), "damaged"),
        (word(paragraph("Ana: Hello."))[:-30], "damaged"),
    ],
)
def test_a_file_of_another_kind_is_told_what_it_is(content, told):
    with pytest.raises(InputError, match=told):
        rows(content)


def test_minutes_that_excel_took_for_hours_are_read_as_it_shows_them():
    sheet = [HEADER, *([240.0 * number, "Ana", "The oak is too soft for a keel."] for number in range(6))]
    assert [row[1] for row in rows(workbook(sheet))] == [0, 4, 8, 12, 16, 20]


def test_text_beside_a_transcript_is_told():
    notes = "The crew went over the jobs."
    assert codes(workbook([[notes]], [[FIRST], [SECOND]])) == ["text_left_out"]
    assert codes(pdf([FIRST, SECOND], [], scanned=[1])) == ["text_left_out"]
    assert codes(pdf([FIRST, SECOND], [])) == []
    assert codes(f"<html><p>{FIRST}<p>{SECOND}<aside>{notes}</aside>") == ["text_left_out"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not limit a process's memory")
@pytest.mark.parametrize("copies", [40, 1000], ids=["text", "memory"])
def test_a_small_workbook_that_unpacks_to_a_great_deal_is_refused(copies):
    content = workbook([[0]] * copies, shared="a" * 10**6)
    assert len(content) < 10_000
    with pytest.raises(LimitError, match="passes the limit"):
        rows(content)
