"""Public corpora, from their publishers' layouts to labelled JSON."""

from pathlib import Path

from segmenter.datasets.corpora import write_labelled
from segmenter.datasets.importers import ami, choi, icsi
from segmenter.errors import InputError

_IMPORTERS = {"ami": ami, "icsi": icsi, "choi": choi}


def import_all(corpus: str, source: Path, out: Path) -> int:
    """Write a file for each labelled meeting under `source`, and say how many there were."""
    importer = _IMPORTERS[corpus]
    label_files = sorted(path for pattern in importer.LABEL_FILES for path in source.rglob(pattern))
    if not label_files:
        message = f"{source}: there is no {importer.LABEL_FILES[0]} here. Unpack the download first."
        raise InputError("bad_corpus", message)
    for path in label_files:
        try:
            name, topics, turns = importer.read(path, source)
        except (SyntaxError, LookupError, ValueError) as error:
            message = f"{path}: this meeting's files are damaged or incomplete ({error}). Download them again."
            raise InputError("bad_corpus", message) from None
        write_labelled(out / f"{name}.json", name, topics, turns)
    return len(label_files)
