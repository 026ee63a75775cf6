"""A list of chapters for people to read or, with a summary, decisions or actions, a meeting's minutes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from segmenter.errors import one_line
from segmenter.formats.clock import format_clock
from segmenter.formats.writers.chapter import Chapter

_HEADINGS = {
    "en": ("Summary", "Chapters", "Decisions", "Actions"),
    "de": ("Zusammenfassung", "Kapitel", "Beschlüsse", "Aufgaben"),
    "es": ("Resumen", "Capítulos", "Decisiones", "Tareas"),
    "fr": ("Résumé", "Chapitres", "Décisions", "Actions"),
    "it": ("Sintesi", "Capitoli", "Decisioni", "Azioni"),
    "ja": ("要約", "チャプター", "決定事項", "アクション"),
    "nl": ("Samenvatting", "Hoofdstukken", "Besluiten", "Acties"),
    "pt": ("Resumo", "Capítulos", "Decisões", "Ações"),
    "zh": ("摘要", "目录", "决定", "待办"),
}
# Inline marks; what would make a bare address a link; and what would make a line a heading or a list.
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|$]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_BLOCK_MARK = re.compile(r"^(\d*)([#+.)-])")


def write(chapters: Sequence[Chapter], origin: float, summary: str | None, language: str | None) -> str:
    def clock(entry: Mapping[str, Any], key: str) -> str:
        return "" if entry.get(key) is None else format_clock(max(round((entry[key] - origin) * 1000), 0) // 1000)

    def listed(part: Mapping[str, Any], title: str) -> str:
        about = _escaped(part.get("summary"))
        return f"{clock(part, 'start')} {title}{f' – {about}' if about else ''}".lstrip()

    def notes(kind: str) -> Iterable[str]:
        for note in (note for chapter in chapters for note in chapter.segment.get(kind) or ()):
            owner, time = _escaped(note.get("owner")), clock(note, "time")
            yield f"- {f'**{owner}**: ' if owner else ''}{_block(note['text'])}{f' ({time})' if time else ''}\n"

    lines = []
    for number, chapter in enumerate(chapters, 1):
        lines.append(f"{number}. {listed(chapter.segment, f'**{_escaped(chapter.title)}**')}\n")
        parts = (part for part in chapter.segment.get("subtopics") or () if one_line(part.get("title")))
        lines += [f"{' ' * len(str(number))}  - {listed(part, _block(part['title']))}\n" for part in parts]
    overview = _block(summary)
    sections = [overview and f"{overview}\n", "".join(lines), "".join(notes("decisions")), "".join(notes("actions"))]
    if sum(map(bool, sections)) == 1:
        return sections[1]
    headings = _HEADINGS.get(language or "en", _HEADINGS["en"])
    return "\n".join(f"## {heading}\n\n{text}" for heading, text in zip(headings, sections, strict=True) if text)


def _escaped(text: str | None) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def _block(text: str | None) -> str:
    """For text that may begin a line."""
    return _BLOCK_MARK.sub(r"\1\\\2", _escaped(text))
