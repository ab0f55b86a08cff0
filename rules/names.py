"""Finding the name that someone meant, without ever guessing."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache

from rules.refusals import Mistake
from rules.text import fold, listed, quoted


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
        key = fold(typed)
        return self._names.get(key) or self._aliases.get(key)

    def matches(self, typed: str) -> list[str]:
        """The exact name, or else its alias, or else every name that starts this way."""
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
        near = get_close_matches(fold(typed), self._names, n=1, cutoff=likeness)
        return f"Did you mean {self._names[near[0]]}?" if near else ""

    def suggest(self, typed: str) -> list[str]:
        """For autocomplete: the matches, then other names with these letters in them."""
        part = fold(typed)
        holding = (name for key, name in self._names.items() if part in key)
        return list(dict.fromkeys([*self.matches(typed), *holding]))


@lru_cache(maxsize=64)
def names_of(*names: str) -> Names:
    """For a list that is long and seldom changes, such as a city's characters."""
    return Names(names)
