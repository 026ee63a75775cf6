"""Word documents, PDFs and workbooks, written by hand."""

# ruff: noqa: E501

import io
import zipfile


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, markup in parts.items():
            archive.writestr(name, markup)
    return stream.getvalue()


def word(body, prologue="", styles=""):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return zipped({"word/document.xml": f'{prologue}<document xmlns="{namespace}"><body>{body}</body></document>', "word/styles.xml": f"<styles>{styles}</styles>"})  # fmt: skip


def paragraph(*runs):
    return "<p>" + "".join(f"<r>{run if run.startswith('<') else f'<t>{run}</t>'}</r>" for run in runs) + "</p>"


def table(*lines):
    return (
        "<tbl>"
        + "".join("<tr>" + "".join(f"<tc>{paragraph(c)}</tc>" for c in line) + "</tr>" for line in lines)
        + "</tbl>"
    )


def pdf(*pages, scanned=()):
    """Each page is a list of lines. A picture fills the pages whose indices are in `scanned`."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    for index, lines in enumerate(pages):
        picture = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q " * (index in scanned)
        text = picture + "BT /F 11 Tf 16 TL 60 780 Td " + "".join(f"({line}) Tj T* " for line in lines) + "ET"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R{font}>>")
        objects.append(f"<</Length {len(text)}>>stream\n{text}\nendstream")
    body = "".join(f"{number} 0 obj{content} endobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>".replace("é", "\\351").replace("/Helvetica", "/Helvetica/Encoding/WinAnsiEncoding").encode()  # fmt: skip


def workbook(*sheets, shared=""):
    """Each sheet is a list of rows. A float is a time, in seconds, and 0 stands for the `shared` string."""

    def cell(value):
        if isinstance(value, int):
            return '<c t="s"><v>0</v></c>'
        return f'<c s="1"><v>{value / 86_400}</v></c>' if isinstance(value, float) else f'<c t="str"><v>{value}</v></c>'

    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    numbers = range(len(sheets))
    parts = {
        "_rels/.rels": f'<Relationships><Relationship Id="w" Type="{kind}/officeDocument" Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>' + "".join(f'<sheet name="s{n}" r:id="s{n}"/>' for n in numbers) + "</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": "<Relationships>" + "".join(f'<Relationship Id="s{n}" Type="{kind}/worksheet" Target="worksheets/{n}.xml"/>' for n in numbers) + "</Relationships>",
        "xl/sharedStrings.xml": f"<sst><si><t>{shared}</t></si></sst>",
        "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="21"/></cellXfs></styleSheet>',
    }  # fmt: skip
    for number, sheet in enumerate(sheets):
        data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in sheet)
        parts[f"xl/worksheets/{number}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
    return zipped(parts)
