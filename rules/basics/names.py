"""Finding the name that someone meant, without ever guessing."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from heapq import nlargest
from itertools import pairwise

from rules.basics.language import name_of, phrase, say
from rules.basics.refusals import Mistake
from rules.basics.text import LONGEST_FOLDED, fold

# A close comparison takes cubic time, so it is given the beginnings of the few likeliest names.
_COMPARED_NAMES = 3
_COMPARED_LETTERS = 20


class Names:
    """Keys, each found by its name. A key is an id, or else is the name itself."""

    def __init__(self, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> None:
        self._labels = {name: name for name in names}
        self._index(aliases)

    def _index(self, aliases: Mapping[str, str] | None) -> None:
        self._keys = {fold(label): key for key, label in self._labels.items()}
        bare = {label[4:]: key for key, label in self._labels.items() if label.startswith("The ")}
        self._aliases = {fold(alias): key for alias, key in {**bare, **(aliases or {})}.items()}

    @classmethod
    def of_ids(cls, ids: Iterable[str], aliases: Mapping[str, str] | None = None) -> "Names":
        names = cls(())
        names._labels = {key: name_of(key) for key in ids}
        names._index(aliases)
        return names

    def plus(self, ids: Iterable[str], aliases: Mapping[str, str] | None = None) -> "Names":
        return self._under(Names.of_ids(ids, aliases))

    def plus_own(self, names: Iterable[str]) -> "Names":
        """A user's names stay as they are, even one such as `kill` that is also an id."""
        return self._under(Names(names))

    def _under(self, more: "Names") -> "Names":
        more._labels = self._labels | more._labels
        more._keys = self._keys | more._keys
        more._aliases = self._aliases | more._aliases
        return more

    def label(self, key: str) -> str:
        return self._labels[key]

    def exact(self, typed: str) -> str | None:
        if len(typed) > LONGEST_FOLDED:
            return None
        folded = fold(typed)
        return self._keys.get(folded) or self._aliases.get(folded)

    def matches(self, typed: str) -> list[str]:
        """The exact name, or else its alias, or else every name that starts this way."""
        if len(typed) > LONGEST_FOLDED:
            return []
        if key := self.exact(typed):
            return [key]
        start = fold(typed)
        return [key for folded, key in self._keys.items() if start and folded.startswith(start)]

    def find(self, typed: str, unknown: str, way_out: str = "", **blanks: object) -> str:
        """`unknown` and `way_out` are phrases. They get the `blanks`, and one called `typed`."""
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
        start = fold(typed[:LONGEST_FOLDED])[:_COMPARED_LETTERS]
        names = {folded[:_COMPARED_LETTERS]: key for folded, key in self._keys.items()}
        wanted = _pieces(start)

        def overlap(key: str) -> float:
            pieces = _pieces(key)
            return len(wanted & pieces) / (len(wanted) + len(pieces))

        likeliest = nlargest(_COMPARED_NAMES, names, key=overlap)
        near = get_close_matches(start, likeliest, n=1, cutoff=likeness)
        return say("Did you mean {name}?", name=self.label(names[near[0]])) if near else ""

    def suggest(self, typed: str) -> list[str]:
        """For autocomplete: the names that match, then others with these letters in them."""
        part = fold(typed)
        holding = (key for folded, key in self._keys.items() if part in folded)
        return [self.label(key) for key in dict.fromkeys([*self.matches(typed), *holding])]


@lru_cache(maxsize=256)
def _pieces(key: str) -> frozenset[object]:
    """Its letters and its pairs of letters, most of which outlive a typo."""
    return frozenset([*key, *pairwise(f" {key} ")])


@lru_cache(maxsize=64)
def names_of(*names: str) -> Names:
    """For a list that is long and seldom changes, such as a city's characters."""
    return Names(names)
