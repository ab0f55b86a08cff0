"""What the V5 formats have in common."""

from bot.files.draft import DOTS, Draft
from bot.files.node import Node
from rules.basics import limits
from rules.basics.language import quoted
from rules.basics.text import require_at_most
from rules.core.character import Kind
from rules.v5.powers import catalogue
from rules.v5.sheet.character import LONGEST_TRACK, Power, V5Character

RITES = {"rituals": "Blood Sorcery", "ceremonies": "Oblivion"}  # powers that add no dots
MOST_TERMS = 6
_BONUSES = {digit: digit for digit in "123456789"}


class V5Draft(Draft[V5Character]):
    def __init__(self, source: str, name: Node, kind: Kind, clan: str) -> None:
        super().__init__(source, V5Character(kind=kind), name)
        self.powers: list[Power] = []
        self.clan(clan)
        self.sheet = self.sheet.fitted(new=True)

    def blood(self, hunger: Node, potency: Node) -> None:
        if self.sheet.is_vampire:
            self.number("hunger", hunger.number, 5, "Hunger")
            self.number("potency", potency.number, 10, "Blood Potency")

    def power(self, name: str, discipline: str, level: Node, cost: Node, pool: str = "") -> None:
        """The catalogue's numbers win, since the tools disagree with each other."""
        name = self.short(name.strip(DOTS))
        if not name:
            return
        if published := catalogue.names().exact(name):
            power = catalogue.powers()[published]
            if cost.number not in (None, power.cost):
                self.remarks.append(f"{power.name} costs {power.cost} here, not {cost.number}.")
        else:
            if cost.number is None:
                self.assumed.append(f"one check for {name}")
            checks = 1 if cost.number is None else cost.number
            power = Power(
                name=name,
                discipline=self.trait(RITES.get(discipline, discipline) or "Other") or "Other",
                level=self.within(f"{name}'s level", level.number or 1, 1, 5),
                cost=self.within(f"{name}'s cost", checks, 0, limits.ROUSE_CHECKS),
                pool=self._pool(name, self.short(pool, limits.POOL_LENGTH)),
            )
        self.powers.append(power)
        require_at_most(self.powers, limits.POWERS, "powers")
        self.set(powers=list({held.name: held for held in self.powers}.values()))

    def _pool(self, power: str, text: str) -> str:
        """Whole names and numbers only, as in `Wits / Resolve + Auspex + 1`."""
        if not text:
            return ""
        names = self.sheet.pool_names()
        terms = [
            [
                names.exact(choice) or _BONUSES.get(choice.strip(), "")
                for choice in term.split("/", 2)
            ]
            for term in text.split("+", MOST_TERMS - 1)
        ]
        pool = " + ".join(map("/".join, terms))
        if all(map(all, terms)) and len(pool) <= limits.POOL_LENGTH:
            return pool
        self.remarks.append(
            f"Left out: the pool of {power}, {quoted(text)}. `/character learn` sets it."
        )
        return ""

    def track(self, name: str, size: int | None, superficial: Node, aggravated: Node) -> None:
        """After the traits and powers, since a stated size already includes what they give."""
        natural = self.sheet.natural_size(name)
        boxes = self.within(name.title(), size or natural, 1, LONGEST_TRACK)
        if not size:
            self.unknown.add(f"extra_{name}")
            self.assumed.append(f"{name.title()} {natural}")
        elif boxes != natural:
            self.remarks.append(
                f"{name.title()} is {boxes} as in the file; the ratings give {natural}."
            )
        self.set(**{f"extra_{name}": boxes - natural})
        self.number(f"{name}_aggravated", aggravated.number, boxes)
        room = boxes - getattr(self.sheet, f"{name}_aggravated")
        self.number(f"{name}_superficial", superficial.number, room)
