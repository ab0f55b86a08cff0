"""What the V5 formats have in common."""

from bot.sheets.draft import Draft
from bot.sheets.node import Node
from rules import limits
from rules.character import Kind
from rules.pool_text import read_pool
from rules.refusals import Mistake
from rules.text import require_at_most
from rules.v5 import catalogue
from rules.v5.character import LONGEST_TRACK, Power, V5Character

RITES = {"rituals": "Blood Sorcery", "ceremonies": "Oblivion"}  # powers that add no dots


class V5Draft(Draft[V5Character]):
    def __init__(self, source: str, name: Node, kind: Kind, clan: str) -> None:
        super().__init__(source, V5Character(kind=kind), name)
        self.clan(clan)
        self.sheet = self.sheet.fitted(new=True)

    def blood(self, hunger: Node, potency: Node) -> None:
        if self.sheet.is_vampire:
            self.number("hunger", hunger.number, 5, "Hunger")
            self.number("potency", potency.number, 10, "Blood Potency")

    def power(self, name: str, discipline: str, level: Node, cost: Node, pool: str = "") -> None:
        """The catalogue's numbers win, since the tools disagree with each other."""
        if not name:
            return
        if published := catalogue.names().exact(name):
            power = catalogue.powers()[published]
            if cost.number not in (None, power.cost):
                self.remarks.append(f"{power.name} costs {power.cost} here, not {cost.number}.")
        else:
            if cost.number is None:
                self.assumed.append(f"one check for {self.short(name)}")
            checks = 1 if cost.number is None else cost.number
            power = Power(
                name=self.short(name),
                discipline=self.trait(RITES.get(discipline, discipline) or "Other") or "Other",
                level=self.within(f"{self.short(name)}'s level", level.number or 1, 1, 5),
                cost=self.within(f"{self.short(name)}'s cost", checks, 0, limits.ROUSE_CHECKS),
                pool=self._pool(name, pool),
            )
        powers = [*(other for other in self.sheet.powers if other.name != power.name), power]
        require_at_most(powers, limits.POWERS, "powers")
        self.set(powers=powers)

    def _pool(self, name: str, text: str) -> str:
        try:
            pool = read_pool(text, self.sheet)
        except Mistake:
            pool = None
        if pool is None or pool.text != pool.but(surge="", willpower=False, specialty=False).text:
            self.remarks.append(
                f"Left out: the pool of {self.short(name)}. `/character learn` sets it."
            )
            return ""
        return pool.text[: limits.POOL_LENGTH]

    def track(self, name: str, size: Node, superficial: Node, aggravated: Node) -> None:
        """After the traits and powers, since a stated size already includes what they give."""
        natural = self.sheet.natural_size(name)
        boxes = self.within(name.title(), size.number or natural, 1, LONGEST_TRACK)
        if not size.number:
            self.assumed.append(f"{name.title()} {natural}")
        elif boxes != natural:
            self.remarks.append(
                f"{name.title()} is {boxes} as in the file; the ratings give {natural}."
            )
        self.set(**{f"extra_{name}": boxes - natural})
        self.number(f"{name}_aggravated", aggravated.number, boxes)
        room = boxes - getattr(self.sheet, f"{name}_aggravated")
        self.number(f"{name}_superficial", superficial.number, room)
