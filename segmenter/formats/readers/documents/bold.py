"""Names that only bold type marks. They are rewritten as `Ana:`, to be read like any others."""

import re

from segmenter.formats.readers.names import could_be_name, recurring

# Stands where bold type ends, until the names are found.
BOLD_END = "\x1f"

_TIME = r"(?:[\[(]?\d{1,3}:\d\d[\d:.,]{0,12}+[\])]?[\x1f \t-]{1,4}+)?+"
_BOLD_OPENING = re.compile(rf"^{_TIME}(?P<name>[^\x1f:\t\n]{{1,80}}+)\x1f *+(?=[^\s:\[(|–—-])(?!\d++:)", re.MULTILINE)
_LABELLED = re.compile(rf"^{_TIME}[^:\n]{{1,80}}+:[\x1f\s]", re.MULTILINE)


def mark_bold_names(text: str) -> str:
    if BOLD_END not in text:
        return text
    names = [name for opening in _BOLD_OPENING.findall(text) if could_be_name(name := opening.strip())]
    if recurring(names) and len(names) > len(_LABELLED.findall(text)):
        known = set(names)
        text = _BOLD_OPENING.sub(lambda it: f"{it[0].rstrip()}: " if it["name"].strip() in known else it[0], text)
    return text.replace(BOLD_END, "")
