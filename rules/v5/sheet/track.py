"""A Health or Willpower track."""

from typing import NamedTuple

from rules.core.events import Gauge


class Track(NamedTuple):
    id: str
    size: int
    superficial: int
    aggravated: int

    @property
    def undamaged(self) -> int:
        return self.size - self.superficial - self.aggravated

    @property
    def is_full(self) -> bool:
        return self.undamaged <= 0

    @property
    def is_destroyed(self) -> bool:
        return self.aggravated >= self.size

    def marked(self, harm: str, amount: int) -> "Track":
        """Empty boxes fill first. After that, any point turns a Superficial box Aggravated."""
        fits = min(amount, self.undamaged)
        if harm == "aggravated":
            filled = self._replace(aggravated=self.aggravated + fits)
        else:
            filled = self._replace(superficial=self.superficial + fits)
        worsened = min(amount - fits, filled.superficial)
        return filled._replace(
            superficial=filled.superficial - worsened, aggravated=filled.aggravated + worsened
        )

    def healed(self, *, superficial: int = 0, aggravated: int = 0) -> "Track":
        return self._replace(
            superficial=max(0, self.superficial - superficial),
            aggravated=max(0, self.aggravated - aggravated),
        )

    def cut_to_size(self) -> "Track":
        aggravated = min(self.aggravated, self.size)
        superficial = min(self.superficial, self.size - aggravated)
        return self._replace(superficial=superficial, aggravated=aggravated)

    @property
    def fields(self) -> dict[str, int]:
        """As the character stores it."""
        return {
            f"{self.id}_superficial": self.superficial,
            f"{self.id}_aggravated": self.aggravated,
        }

    def gauge(self) -> Gauge:
        wounds = (("superficial", self.superficial), ("aggravated", self.aggravated))
        return Gauge(self.id, self.superficial + self.aggravated, self.size, wounds)
