"""Finding the name that someone meant, without ever guessing."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from rules.text.language import ENGLISH, Language, phrase, say, spoken
from rules.text.refusals import Mistake
from rules.text.typed import LONGEST_FOLDED, fold

# A close comparison takes cubic time, so it is given the beginnings of the few likeliest names.
_COMPARED_NAMES = 3
_COMPARED_LETTERS = 20
_SHORTEST_ABBREVIATION = 3


class _Index(NamedTuple):
    """The tables that find a key in one language. All but `labels` are looked up by folded text."""

    labels: dict[str, str]
    keys: dict[str, str]
    aliases: dict[str, str]
    unclear: dict[str, str]  # English aliases that begin another name in this language
    own: dict[str, str]  # users' names, which no translation may hide

    def exact(self, folded: str) -> str | None:
        return self.keys.get(folded) or self.aliases.get(folded)


class Names:
    """A set of keys that can be looked up by name.

    A key is either a catalogue's id or a user's own name. An id is found by its English name as
    well as by its name in the current language.
    """

    def __init__(self, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> None:
        self._keys = tuple(names)
        self._aliases = aliases or {}
        self._are_ids = False
        self._translated: Mapping[str, str] = {}
        self._beneath: Names | None = None
        self._indexes: dict[Language, _Index] = {}

    @classmethod
    def of_ids(
        cls,
        ids: Iterable[str],
        aliases: Mapping[str, str] | None = None,
        translated: Mapping[str, str] | None = None,
    ) -> "Names":
        """Make a set of catalogue ids, whose names are translated.

        `translated` holds aliases in the current language. Each wins over an English name or
        alias that is spelled the same.
        """
        names = cls(ids, aliases)
        names._are_ids = True
        names._translated = translated or {}
        return names

    def plus(self, ids: Iterable[str], aliases: Mapping[str, str] | None = None) -> "Names":
        """Return a new set that has these ids as well."""
        return self._stack(Names.of_ids(ids, aliases))

    def plus_own(self, names: Iterable[str]) -> "Names":
        """Return a new set that has a user's own names as well.

        They are never translated, even one such as `kill` that is also an id.
        """
        return self._stack(Names(names))

    def _stack(self, more: "Names") -> "Names":
        more._beneath = self
        return more

    @property
    def _index(self) -> _Index:
        """Return the index for the current language, which is built on first use."""
        language = spoken()
        if language not in self._indexes:
            index = self._build_index(language if self._are_ids else ENGLISH)
            if self._beneath:
                index = _merge_indexes(self._beneath._index, index)
            self._indexes[language] = index
        return self._indexes[language]

    def _build_index(self, language: Language) -> _Index:
        """Build the index of this set's keys, leaving out the set that it was added to."""
        english = ENGLISH.names if self._are_ids else {}
        labels = {key: english.get(key, key) for key in self._keys}
        keys = {fold(label): key for key, label in labels.items()}
        bare = {label[4:]: key for key, label in labels.items() if label.startswith("The ")}
        aliases = {fold(alias): key for alias, key in {**bare, **self._aliases}.items()}
        own = {folded: key for folded, key in keys.items() if key not in english}
        if language is ENGLISH:
            return _Index(labels, keys, aliases, {}, own)

        # A name that is shown wins over one that is only read, and a user's own over both.
        also_read = {fold(form): key for key in labels for form in language.forms_of(key)}
        shown = {key: language.names.get(key, key) for key in labels}
        translated = {fold(alias): key for alias, key in self._translated.items()}
        in_english = {folded: key for folded, key in keys.items() if folded not in translated}
        theirs = also_read | in_english | {fold(label): key for key, label in shown.items()} | own
        new = {folded: key for folded, key in theirs.items() if folded not in keys}
        unclear = {
            alias: key
            for alias, key in aliases.items()
            if len(alias) >= _SHORTEST_ABBREVIATION
            and any(
                folded.startswith(alias) and not fold(labels[other]).startswith(alias)
                for folded, other in new.items()
                if other != key
            )
        }
        clear = {alias: key for alias, key in aliases.items() if alias not in unclear}
        hidden = {key: labels[key] for key, label in shown.items() if theirs[fold(label)] != key}
        return _Index(shown | hidden, theirs, clear | translated, unclear, own)

    def __contains__(self, key: str) -> bool:
        return key in self._index.labels

    def label(self, key: str) -> str:
        """Return the name that is shown for a key."""
        return self._index.labels[key]

    def exact(self, typed: str) -> str | None:
        """Return the key whose whole name or alias was typed, or None."""
        if len(typed) > LONGEST_FOLDED:
            return None
        return self._index.exact(fold(typed))

    def matches(self, typed: str) -> list[str]:
        """Return the key that was typed in full, or else every key whose name starts this way."""
        if len(typed) > LONGEST_FOLDED:
            return []
        start = fold(typed)
        index = self._index
        if key := index.exact(start):
            return [key]
        found = [key for folded, key in index.keys.items() if start and folded.startswith(start)]
        if start in index.unclear:
            found.append(index.unclear[start])
        return list(dict.fromkeys(found))

    def find(self, typed: str, unknown: str, way_out: str = "", **blanks: object) -> str:
        """Return the one key that matches, or refuse if there is none or there are several.

        `unknown` and `way_out` are the phrases that refuse an unknown name. They are given the
        `blanks`, and one called `typed`.
        """
        match self.matches(typed):
            case [key]:
                return key
            case []:
                raise Mistake(
                    say(unknown, typed=typed, **blanks),
                    self.did_you_mean(typed),
                    way_out and say(way_out, typed=typed, **blanks),
                )
            case several:
                names = map(self.label, several)
                unclear = phrase("{typed:quoted} could be {names:or}. Type more of it.")
                raise Mistake(say(unclear, typed=typed, names=names))

    def did_you_mean(self, typed: str, likeness: float = 0.6) -> str:
        """Return a sentence that suggests the nearest name, or "" if none is near enough."""
        start = fold(typed[:LONGEST_FOLDED])[:_COMPARED_LETTERS]
        names = {folded[:_COMPARED_LETTERS]: key for folded, key in self._index.keys.items()}
        wanted = _letters_and_pairs(start)

        def overlap(key: str) -> float:
            pieces = _letters_and_pairs(key)
            return len(wanted & pieces) / (len(wanted) + len(pieces))

        likeliest = nlargest(_COMPARED_NAMES, names, key=overlap)
        near = get_close_matches(start, likeliest, n=1, cutoff=likeness)
        return say("Did you mean {name}?", name=self.label(names[near[0]])) if near else ""

    def suggest(self, typed: str) -> list[str]:
        """Return names for autocomplete: those that match, then others that contain the text."""
        part = fold(typed)
        holding = (key for folded, key in self._index.keys.items() if part in folded)
        return [self.label(key) for key in dict.fromkeys([*self.matches(typed), *holding])]


# Finding one of 200 names takes 2 µs with this cache and 40 µs without.
@lru_cache(maxsize=64)
def names_of(*names: str) -> Names:
    """Return `Names` for a long list that seldom changes, such as a chronicle's characters."""
    return Names(names)


def _merge_indexes(beneath: _Index, above: _Index) -> _Index:
    """Merge two indexes, of which the upper one wins.

    Where a user's name is also the translation of an id, that id goes by its English name.
    """
    index = _Index(*[lower | upper for lower, upper in zip(beneath, above, strict=True)])
    if spoken() is ENGLISH:
        return index
    for folded, own in index.own.items():
        for key in (beneath.keys.get(folded), above.keys.get(folded)):
            if key in ENGLISH.names and fold(ENGLISH.names[key]) != folded:
                index.keys[folded] = own
                if fold(index.labels[key]) == folded:
                    index.labels[key] = ENGLISH.names[key]
    return index


def _letters_and_pairs(key: str) -> frozenset[object]:
    """Return a name's letters and pairs of letters, most of which survive a typo."""
    return frozenset([*key, *pairwise(f" {key} ")])
