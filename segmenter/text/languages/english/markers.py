from segmenter.text.languages.english import KNOWN_MARKERS as KNOWN_MARKERS
