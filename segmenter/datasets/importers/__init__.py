"""Public corpora, from their publishers' layouts to labelled JSON."""

from pathlib import Path
from xml.etree.ElementTree import ParseError

from segmenter.datasets.corpora import write_labelled
from segmenter.datasets.importers import ami, choi, icsi
from segmenter.errors import InputError

_IMPORTERS = {"ami": ami, "icsi": icsi, "choi": choi}


def import_all(corpus: str, source: Path, out: Path) -> int:
    """Write a file for each labelled meeting under `source`, and say how many there were."""
    importer = _IMPORTERS[corpus]
    label_files = importer.find(source)
    if not label_files:
        raise InputError("bad_corpus", f"{source}: there is no {importer.LAYOUT} here. Unpack the download first.")
    for path in label_files:
        try:
            name, topics, turns = importer.read(path, source)
        except (ParseError, LookupError, ValueError) as error:
            message = f"{path}: this meeting's files are damaged or incomplete ({error}). Download them again."
            raise InputError("bad_corpus", message) from None
        write_labelled(out / f"{name}.json", name, topics, turns)
    return len(label_files)
