"""A meeting as a titler reads it, whatever the chapters and whatever method found them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import regex

from segmenter.arrays import Bools, Floats, Ints, owners, ranges, ratio, run_starts
from segmenter.chapters.titles.word_lists import Listed, Role, WordLists
from segmenter.text.languages.language import splitter_of
from segmenter.text.languages.translating import as_english
from segmenter.text.lexicon import Lexicon
from segmenter.text.tokens import CAPITAL, ENDS_CLAUSE, ENDS_SENTENCE, UNSPACED_LETTER, Tokens
from segmenter.transcript.units import Transcript

LONGEST_WORD = 40
# One word of a few tokens, as in "CI/CD" or "follow-up", inside any punctuation.
COMPOUND = regex.compile(r"\W*+(\w++(?:(?:[./&-]|['’](?!s\W*$))\w++){0,3}+[+#]{0,2})(?:['’]s)?[\p{P}\s]*")
# Stop words are over half of speech in their own language, and under a fifth in its nearest neighbours.
_NATIVE_SHARE = 0.25
_ORGANISATION = regex.compile(r"[|(\[@]| [-–] ")
_SLICES = 16


class Talk:
    """Arrays have an entry for each token, unless they say that they are for each form."""

    def __init__(self, transcript: Transcript, lexicon: Lexicon, lists: WordLists) -> None:
        self.transcript, self.lists = transcript, lists
        tokens = self.tokens = transcript.tokens
        self.form = tokens.form
        self.speaker = np.repeat(transcript.speaker, np.diff(transcript.token_offsets))
        # For each form.
        self.uses = np.bincount(tokens.form, minlength=len(tokens.forms))
        self.letters = np.fromiter(map(len, tokens.forms), np.int64, len(tokens.forms))
        self.unspaced = np.zeros(len(tokens.forms), bool)
        if not "".join(tokens.forms).isascii():
            self.unspaced[:] = [bool(UNSPACED_LETTER.match(form)) for form in tokens.forms]
        self._lists_of = tokens.look_up(lists.lists_of)
        self.vague = self.listed(Listed.VAGUE)
        spoken = transcript.language
        is_other = spoken is not None and spoken.code != "en"
        # The meeting's language, if it is another whose words and function words are known.
        self.foreign = spoken if is_other and spoken and spoken.titles else None
        # Whether the meeting is in the language of the word lists.
        stop_uses = self.uses[tokens.among(lexicon.stop_words)].sum()
        self.is_native = not is_other and bool(stop_uses >= _NATIVE_SHARE * len(tokens))
        self.split = splitter_of(spoken)

        terms = (self.foreign.lexicon if self.foreign else lexicon).terms(tokens)
        self.stem_of_form, self.stem = terms.stem_of_form, terms.stem_of_form[tokens.form]
        self.role = self._roles()[tokens.form]
        # The content tokens, ordered by stem and then by position.
        self.content: Ints = terms.position[self.role[terms.position] == Role.CONTENT]

    def __len__(self) -> int:
        return len(self.form)

    def _roles(self) -> Ints:
        forms = self.tokens.forms
        is_content = (self.stem_of_form >= 0) & (self.letters <= LONGEST_WORD)
        if not (self.is_native or self.foreign):
            is_content &= ~self._function_words()
        role = np.where(is_content, Role.CONTENT, Role.OTHER)
        role[np.fromiter(map(str.isdigit, forms), bool, len(forms)) & (self.letters < 6)] = Role.NUMBER
        listed = self.tokens.look_up(self.lists.role_of, -1)
        return np.where((listed >= 0) & self.is_native, listed, role)

    def _function_words(self) -> Bools:
        """With no stop list, those forms that are very short, or short and used throughout."""
        seen = np.zeros((len(self.uses), _SLICES), bool)
        seen[self.form, np.arange(len(self)) * _SLICES // max(len(self), 1)] = True
        slices, is_plain = seen.sum(axis=1), self.capital_share < 0.5
        spaced = is_plain & ((self.letters <= 3) | (slices >= np.clip(3 * self.letters - 10, 3, _SLICES - 3)))
        return np.where(self.unspaced, (self.letters == 1) | (slices >= _SLICES - 3), spaced)

    @cached_property
    def cue_tokens(self) -> Tokens:
        """The tokens as the English words that they stand for."""
        return as_english(self.tokens, self.foreign) if self.foreign else self.tokens

    @cached_property
    def joined(self) -> Bools:
        """Whether each token runs on from the one before. There is one more entry, for the end."""
        joined = np.zeros(len(self) + 1, bool)
        joined[1:-1] = ~self.tokens.marked(ENDS_SENTENCE | ENDS_CLAUSE)[:-1] & (self.speaker[1:] == self.speaker[:-1])
        if self.foreign and self.foreign.is_unspaced:
            return joined
        joined[:-1] &= self.glued[:-1] | run_starts(self.word)
        if self.unspaced.any():
            # Pairs of characters overlap, except across punctuation.
            first, last = (np.array([ord(form[place]) for form in self.tokens.forms])[self.form] for place in (0, -1))
            unspaced = self.unspaced[self.form]
            overlaps = (first[1:] == last[:-1]) & unspaced[1:] & unspaced[:-1]
            joined[1:-1] = np.where(unspaced[1:] | unspaced[:-1], overlaps, joined[1:-1])
        return joined

    @cached_property
    def word(self) -> Ints:
        return owners(self.tokens.of_word)

    @cached_property
    def glued(self) -> Bools:
        """Whether each token continues a compound word. There is one more entry, for the end."""
        of_word, words = self.tokens.of_word, self.transcript.words
        sizes = np.diff(of_word)
        several = np.flatnonzero(sizes > 1)
        several = several[np.array([_is_compound(words[word]) for word in several.tolist()], bool)]
        glued = np.zeros(len(self) + 1, bool)
        glued[ranges(of_word[several] + 1, sizes[several] - 1)] = True
        return glued

    @cached_property
    def before(self) -> Ints:
        """The role of the token before."""
        return np.where(self.joined[:-1], np.roll(self.role, 1), Role.PAUSE)

    @cached_property
    def after(self) -> Ints:
        return np.where(self.joined[1:], np.roll(self.role, -1), Role.PAUSE)

    @cached_property
    def pair_uses(self) -> Ints:
        """How often in the meeting each token's stem runs on from the stem before. One more entry is for the end."""
        return count_pairs(self.stem, (self.role == Role.CONTENT) & (self.before == Role.CONTENT))

    @cached_property
    def inside_sentence(self) -> Bools:
        """Whether a token's place would not explain a capital."""
        inside = np.append(False, ~self.tokens.marked(ENDS_SENTENCE))
        inside[self.transcript.token_offsets[:-1][self.transcript.first_word == 0]] = False
        return inside[:-1]

    @cached_property
    def proper(self) -> Bools:
        return self.tokens.marked(CAPITAL) & self.inside_sentence

    @cached_property
    def capital_share(self) -> Floats:
        """For each form, how often it has a capital inside a sentence."""
        return ratio(self.count(self.proper), self.count(self.inside_sentence))

    @cached_property
    def speaker_names(self) -> list[str]:
        """Without their organisations."""
        return [_ORGANISATION.split((name or "")[:80])[0] for name in self.transcript.speaker_names]

    @cached_property
    def in_speaker_name(self) -> Bools:
        """For each form, whether it is in a participant's name."""
        parts = {part for name in self.speaker_names for part in self.split(name) if not part.isdigit()}
        return self.tokens.among(parts | {f"{part}'s" for part in parts})

    @cached_property
    def form_number(self) -> dict[str, int]:
        return {form: number for number, form in enumerate(self.tokens.forms)}

    def ending_in(self, endings: Sequence[str]) -> Bools:
        """For each form."""
        spelling = np.frombuffer("".join(self.tokens.forms).encode("utf-32-le", "surrogatepass"), np.uint32)
        stops, found = np.cumsum(self.letters), np.zeros(len(self.uses), bool)
        for ending in endings:
            forms = np.flatnonzero(self.letters >= len(ending))
            for back, letter in enumerate(reversed(ending), 1):
                forms = forms[spelling[stops[forms] - back] == ord(letter)]
            found[forms] = True
        return found

    def listed(self, lists: int) -> Bools:
        """For each form, whether it is in any of these `Listed`."""
        return self._lists_of & lists > 0

    def count(self, chosen: Bools) -> Ints:
        """For each form, how many of its tokens are chosen."""
        return np.bincount(self.form[chosen], minlength=len(self.uses))


def count_pairs(stem: Ints, runs_on: Bools) -> Ints:
    """Where a stem runs on from the one before, how often the two do so in all. One more entry is for the end."""
    second = np.flatnonzero(runs_on)
    _, pair, counts = np.unique((stem[second - 1] << 32) + stem[second], return_inverse=True, return_counts=True)
    uses = np.zeros(len(stem) + 1, np.int64)
    uses[second] = counts[pair]
    return uses


def _is_compound(word: str) -> bool:
    if len(word) > LONGEST_WORD or not COMPOUND.fullmatch(word):
        return False
    return word.isascii() or not UNSPACED_LETTER.search(word)
