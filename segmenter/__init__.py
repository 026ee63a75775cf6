"""Finds the topics of a meeting transcript. The names in `__all__` are the public interface."""

from segmenter.engine import Segmenter
from segmenter.errors import InputError, LimitError, ModelError, SegmenterError
from segmenter.formats.reading import read_transcript
from segmenter.formats.writing import write_chapters
from segmenter.limits import Limits
from segmenter.schema import FileResult, Result, Turn

__all__ = [
    "FileResult",
    "InputError",
    "LimitError",
    "Limits",
    "ModelError",
    "Result",
    "Segmenter",
    "SegmenterError",
    "Turn",
    "read_transcript",
    "write_chapters",
]
