"""Podcasting 2.0 JSON chapters."""

import json

from segmenter.errors import Notice
from segmenter.formats.writers.chapter import Chapter

MEDIA_TYPE = "application/json+chapters"
SUFFIX = ".podcast.json"


def write(chapters: list[Chapter], warnings: list[Notice]) -> str:
    entries = [{"startTime": start / 1000, "endTime": end / 1000, "title": title} for start, end, title, _ in chapters]
    return json.dumps({"version": "1.2.0", "chapters": entries}, ensure_ascii=False, indent=2) + "\n"
