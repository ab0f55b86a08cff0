"""Banes, powers, injuries and merits that move a number. Each is a row of `data/modifiers.csv`.

| Column | Holds |
|---|---|
| `id`, `name` | The label of its part in the itemised sum |
| `source` | What the character must have: `clan:`, `merit:`, `power:` and so on, then an id |
| `hook` | The number that it moves |
| `when`, `unless` | Words for the situation. One of `when` must fit, and none of `unless` |
| `amount` | A number, or the id of a trait or of a measure such as `bane`, perhaps after `-` |
"""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple, Protocol

from rules.basics.glossary import Row, several
from rules.core.pool import Part


class Hook(StrEnum):
    POOL = "pool"  # dice. The situation is the test, its traits and its realms
    DIFFICULTY = "difficulty"  # V20's, in the same situations
    DAMAGE = "damage"  # what is marked. The situation is the track and the kind of harm
    FEEDING = "feeding"  # what a drink gives. The situation is its source and kind of blood
    WAKING = "waking"  # the checks or the blood that rising costs
    HEALTH = "health"  # V5's boxes
    SURGE_REROLLS = "surge_rerolls"  # of a V5 Surge's check. The situation is the pool's traits


class Holder(Protocol):
    def has(self, sort: str, key: str) -> bool: ...

    def measure(self, key: str) -> int: ...


class Modifier(NamedTuple):
    id: str
    sort: str
    source: str
    when: frozenset[str]
    unless: frozenset[str]
    amount: str

    def applies(self, holder: Holder, situation: Collection[str]) -> bool:
        if self.when and self.when.isdisjoint(situation):
            return False
        return self.unless.isdisjoint(situation) and holder.has(self.sort, self.source)

    def amount_for(self, holder: Holder) -> int:
        measure = self.amount.removeprefix("-")
        size = int(measure) if measure.isdecimal() else holder.measure(measure)
        return -size if self.amount.startswith("-") else size


class Modifiers:
    def __init__(self, rows: list[Row]) -> None:
        self._by_hook: dict[Hook, list[Modifier]] = {hook: [] for hook in Hook}
        for row in rows:
            sort, source = row["source"].split(":")
            when, unless = frozenset(several(row["when"])), frozenset(several(row["unless"]))
            modifier = Modifier(row["id"], sort, source, when, unless, row["amount"])
            self._by_hook[Hook(row["hook"])].append(modifier)

    def parts(self, holder: Holder, hook: Hook, situation: Collection[str]) -> list[Part]:
        return [
            (modifier.id, amount)
            for modifier in self._by_hook[hook]
            if modifier.applies(holder, situation) and (amount := modifier.amount_for(holder))
        ]
