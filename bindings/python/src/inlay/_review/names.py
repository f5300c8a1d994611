"""People's names, as files and their users spell them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence

# The other way to write these on a keyboard that lacks them.
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})
_OWN_LETTERS = str.maketrans({"ð": "d", "þ": "th"})
_LATIN = re.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (?:DOTLESS )?(\w\w?)(?: WITH .+)?")
_RATING = re.compile(r"[(\[]\s*\d{3,4}\??\s*[)\]]")
_APOSTROPHES = re.compile("['`\u00b4\u02bc\u2018\u2019]")
# A user name such as `ann_2` is one word.
_WORD = re.compile(r"[^\s,.\u2010-\u2015-]+")

Word = frozenset[str]
"""The ways to write it without accents."""


def _plain(word: str) -> str:
    """Unicode's names give the base of letters that don't decompose, such as ø and ł."""
    letters = unicodedata.normalize("NFKD", word).translate(_OWN_LETTERS)
    found = ((c, _LATIN.fullmatch(unicodedata.name(c, ""))) for c in letters)
    return "".join(
        base[1].lower() if base else c for c, base in found if not unicodedata.combining(c)
    )


def _words(text: str) -> list[Word]:
    text = unicodedata.normalize("NFKC", _APOSTROPHES.sub("", text).casefold())
    return [
        frozenset(map(_plain, (word, word.translate(_DIGRAPHS)))) for word in _WORD.findall(text)
    ]


def _is_same(one: Word, other: Word) -> bool:
    return not one.isdisjoint(other)


def _begins(initial: Word, word: Word) -> bool:
    """Whether it is the word, or its first letter."""
    return _is_same(initial, word | {spelling[:1] for spelling in word})


def _could_be(one: Word, other: Word) -> bool:
    return _begins(one, other) or _begins(other, one)


Match = Callable[[Word, Word], bool]


def _in_order(ours: Sequence[Word], theirs: Sequence[Word], match: Match) -> bool:
    return len(ours) == len(theirs) and all(map(match, ours, theirs))


def _among(ours: Sequence[Word], theirs: Sequence[Word], match: Match) -> bool:
    """Whether each word has one of its own. Whole words choose before initials."""
    left = list(theirs)
    for word in sorted(ours, key=lambda word: -min(map(len, word))):
        fitting = [other for other in left if match(word, other)]
        if not fitting:
            return False
        left.remove(next((other for other in fitting if _is_same(word, other)), fitting[0]))
    return True


class Name:
    """Without case, accents, punctuation or a rating in brackets."""

    def __init__(self, text: str) -> None:
        family, _, given = _RATING.sub("", text).partition(",")
        self.words = _words(family) + _words(given)
        self._spoken = _words(given) + _words(family)

    def _matches(self, other: Name, match: Match) -> bool:
        """`Lee, Ann` may be `Ann Lee` or `Lee Ann`, but `Wang Li` isn't `Li Wang`."""
        return _in_order(self.words, other.words, match) or _in_order(
            self._spoken, other._spoken, match
        )

    def is_same(self, other: Name) -> bool:
        return self._matches(other, _is_same)

    def abbreviates(self, other: Name) -> bool:
        return self._matches(other, _begins) and self._shares_a_word(other)

    def _shares_a_word(self, other: Name) -> bool:
        whole = (word for word in self.words if min(map(len, word)) > 1)
        return any(_is_same(word, theirs) for word in whole for theirs in other.words)

    def could_mean(self, other: Name) -> bool:
        return _among(self.words, other.words, _could_be)

    def distance(self, other: Name) -> int | None:
        """How loosely this, as it was typed, means `other`; None if it doesn't."""
        has_words = _among(self.words, other.words, _is_same)
        ways = (
            _in_order(self.words, other.words, _is_same),
            self.is_same(other),
            has_words and len(self.words) == len(other.words),
            has_words,
            self.could_mean(other) and self._shares_a_word(other),
        )
        return ways.index(True) if any(ways) else None
