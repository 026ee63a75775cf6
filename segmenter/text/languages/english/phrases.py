from segmenter.text.languages.english import PHRASES as PHRASES
