"""From a file's bytes to its text, or to an error that says what kind of file it is."""

import codecs
import re

import chardet

from segmenter.errors import InputError, Notice

# Python's codecs that are no way to save a file. Some take quadratic time, and some give half characters.
_NOT_ENCODINGS = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_RECORDING = "This is a recording, not a text file. A transcript is needed: have it transcribed, and send that."
_PICTURE = "This is a picture, not a transcript. Send the transcript's text."
_OTHER = "This is not a text file. Export the transcript as text, DOCX, PDF or XLSX."


def decode(data: bytes, encoding: str | None) -> tuple[str, list[Notice]]:
    """Bad bytes become U+FFFD. Raises `InputError` for a file that is not text."""
    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)
    name = encoding or found["encoding"] or "utf-8"
    text = _decoded(data, name)
    # A transcript can open like another kind of file, as with a speaker called BM.
    kind = found["mime_type"] or ""
    if is_binary(text.rstrip("\x00")):
        raise not_text("audio/mpeg" if data[:1] == b"\xff" and data[1:2] in b"\xf1\xf2\xf3\xfa\xfb" else kind)
    if encoding or name.lower().startswith(("utf", "ascii")):
        return text, []
    message = f"The file is not Unicode, and was read as {name}. If its letters look wrong, set the option encoding."
    return text, [{"code": "encoding_guessed", "message": message}]


def _decoded(data: bytes, name: str) -> str:
    try:
        if codecs.lookup(name).name not in _NOT_ENCODINGS:
            return data.decode(name, "replace")
    except (LookupError, ValueError):
        pass
    raise InputError("unknown_encoding", "There is no such encoding. Try utf-8 or windows-1252.", ["encoding"])


def is_binary(text: str) -> bool:
    return _CONTROL.search(text) is not None


def not_text(media_type: str) -> InputError:
    messages = {"audio": _RECORDING, "video": _RECORDING, "image": _PICTURE}
    return InputError("unknown_format", messages.get(media_type.split("/")[0], _OTHER))
