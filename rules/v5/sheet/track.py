"""A Health or Willpower track."""

from typing import NamedTuple

from rules.core.character import Gauge


class Track(NamedTuple):
    name: str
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

    def marked(self, *, superficial: int = 0, aggravated: int = 0) -> "Track":
        """Empty boxes fill first. After that, any point turns a Superficial box Aggravated."""
        points = superficial + aggravated
        fits = min(points, self.undamaged)
        upgraded = min(points - fits, self.size - self.aggravated - (fits if aggravated else 0))
        return self._replace(
            superficial=self.superficial + (0 if aggravated else fits) - upgraded,
            aggravated=self.aggravated + (fits if aggravated else 0) + upgraded,
        )

    def healed(self, *, superficial: int = 0, aggravated: int = 0) -> "Track":
        return self._replace(
            superficial=max(0, self.superficial - superficial),
            aggravated=max(0, self.aggravated - aggravated),
        )

    def fitted(self) -> "Track":
        aggravated = min(self.aggravated, self.size)
        superficial = min(self.superficial, self.size - aggravated)
        return self._replace(superficial=superficial, aggravated=aggravated)

    @property
    def fields(self) -> dict[str, int]:
        """As the character stores it."""
        name = self.name.lower()
        return {f"{name}_superficial": self.superficial, f"{name}_aggravated": self.aggravated}

    def gauge(self) -> Gauge:
        damage = {"Superficial": self.superficial, "Aggravated": self.aggravated}
        words = ", ".join(f"{boxes} {kind}" for kind, boxes in damage.items() if boxes)
        marks = "a" * self.aggravated + "s" * self.superficial + "_" * self.undamaged
        size = f" ({self.size} boxes)"
        return Gauge(
            self.name.lower(),
            self.name,
            words or "undamaged",
            marks,
            notable=bool(words),
            size=size,
        )
