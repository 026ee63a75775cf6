from segmenter.text.languages.english import STOP_WORDS as STOP_WORDS
