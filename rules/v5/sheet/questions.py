"""Prices that only the table knows to be due, such as a bane's on waking."""

from rules.basics.model import Model
from rules.core.modifiers import Hook
from rules.core.offers import Offer
from rules.core.pool import Part
from rules.core.sheets.standard_pools import REALMS
from rules.v5.sheet.traits import TRAITS

# The questions that are answered from a menu.
AMONG: dict[str, tuple[str, ...]] = {
    Hook.FEATURES: tuple(TRAITS.of_sort("attribute")),
    Hook.AFFLICTS: tuple(REALMS),
}
# Those that a won roll does not raise.
ON_A_LOSS = (Hook.AFFLICTS, "affliction", "bestial_toll")


class Questions(Model):
    """They hold nothing up, and stay open until dawn or until others are asked."""

    id: int  # of the reply that they are under
    secret: int | None = None
    asked: tuple[Part, ...] = ()  # each question, with its amount

    def offers(self) -> list[Offer]:
        return [
            Offer(
                question,
                amount,
                is_price=True,
                needs_win=(False,) if question in ON_A_LOSS else (),
                among=AMONG.get(question, ()),
            )
            for question, amount in self.asked
        ]
