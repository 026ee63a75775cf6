"""English as a language among others. A model records its own copy of the lexicon and the phrases."""

from segmenter.text.languages.english.phrases import PHRASES
from segmenter.text.languages.language import Language
from segmenter.text.lexicon import Lexicon
from segmenter.text.stemmers import SNOWBALL_PORTER

LANGUAGE = Language("en", Lexicon(stemmer=SNOWBALL_PORTER), phrases=PHRASES)
