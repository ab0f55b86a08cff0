"""Finding the name that someone meant, without ever guessing."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from heapq import nlargest
from itertools import pairwise

from rules.basics.language import listed, quoted
from rules.basics.refusals import Mistake
from rules.basics.text import LONGEST_FOLDED, fold

# A close comparison takes cubic time, so it is given the beginnings of the few likeliest names.
_COMPARED_NAMES = 3
_COMPARED_LETTERS = 20


class Names:
    def __init__(self, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> None:
        self._names = {fold(name): name for name in names}
        bare = {name[4:]: name for name in self._names.values() if name.startswith("The ")}
        self._aliases = {fold(alias): name for alias, name in {**bare, **(aliases or {})}.items()}

    def plus(self, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> "Names":
        more = Names(names, aliases)
        more._names = self._names | more._names
        more._aliases = self._aliases | more._aliases
        return more

    def exact(self, typed: str) -> str | None:
        if len(typed) > LONGEST_FOLDED:
            return None
        key = fold(typed)
        return self._names.get(key) or self._aliases.get(key)

    def matches(self, typed: str) -> list[str]:
        """The exact name, or else its alias, or else every name that starts this way."""
        if len(typed) > LONGEST_FOLDED:
            return []
        if name := self.exact(typed):
            return [name]
        start = fold(typed)
        return [name for key, name in self._names.items() if start and key.startswith(start)]

    def find(self, typed: str, what: str, way_out: str = "") -> str:
        match self.matches(typed):
            case [name]:
                return name
            case []:
                advice = f"{self.did_you_mean(typed)} {way_out}".strip()
                raise Mistake(f"There is no {what} called {quoted(typed)}. {advice}".strip())
            case several:
                raise Mistake(f"{quoted(typed)} could be {listed(several, 'or')}. Type more of it.")

    def did_you_mean(self, typed: str, likeness: float = 0.6) -> str:
        start = fold(typed[:LONGEST_FOLDED])[:_COMPARED_LETTERS]
        names = {key[:_COMPARED_LETTERS]: name for key, name in self._names.items()}
        wanted = _pieces(start)

        def overlap(key: str) -> float:
            pieces = _pieces(key)
            return len(wanted & pieces) / (len(wanted) + len(pieces))

        likeliest = nlargest(_COMPARED_NAMES, names, key=overlap)
        near = get_close_matches(start, likeliest, n=1, cutoff=likeness)
        return f"Did you mean {names[near[0]]}?" if near else ""

    def suggest(self, typed: str) -> list[str]:
        """For autocomplete: the matches, then other names with these letters in them."""
        part = fold(typed)
        holding = (name for key, name in self._names.items() if part in key)
        return list(dict.fromkeys([*self.matches(typed), *holding]))


@lru_cache(maxsize=256)
def _pieces(key: str) -> frozenset[object]:
    """Its letters and its pairs of letters, most of which outlive a typo."""
    return frozenset([*key, *pairwise(f" {key} ")])


@lru_cache(maxsize=64)
def names_of(*names: str) -> Names:
    """For a list that is long and seldom changes, such as a city's characters."""
    return Names(names)
