"""A roll that can still be answered, and the Surge check that may be owed for it."""

from rules.basics.model import Model
from rules.core.character import Offer
from rules.core.events import Rolled
from rules.v5.dice.hand import BESTIAL, MESSY, Hand, Outcome, against_messy, failures, for_criticals


class SurgeDebt(Model):
    strict: bool  # the mode that the roll was made in
    swift: bool  # Fluent Swiftness rerolls the check


class LastRoll(Model):
    id: int
    result: Rolled
    secret: int | None = None
    rerollable: bool = False
    debt: SurgeDebt | None = None
    damage: int = 0  # from One-Roll Combat, not yet taken
    may_compel: bool = False

    def rerolls(self) -> dict[str, tuple[str, list[int]]]:
        """Each reroll that could help, with its label and the dice that it takes."""
        dice, hunger_dice = self.result.dice, self.result.hunger_dice
        failed, not_tens = failures(dice), for_criticals(dice)
        rerolls = {"failures": ("Reroll failures", failed)}
        if len(dice) + hunger_dice.count(10) >= 2 and not_tens != failed:
            rerolls["crits"] = ("Max crits", not_tens)
        if 10 in hunger_dice and MESSY in self.outcomes():
            rerolls["messy"] = ("Avoid messy", against_messy(dice, hunger_dice))
        return {choice: reroll for choice, reroll in rerolls.items() if reroll[1]}

    def outcomes(self) -> tuple[Outcome, ...]:
        return Hand.of(self.result.dice, self.result.hunger_dice).outcomes(self.result.difficulty)

    def offers(self) -> list[Offer]:
        offers = []
        if self.rerollable:
            offers += [Offer(choice, label) for choice, (label, _) in self.rerolls().items()]
            offers.append(Offer("pick", "Pick dice to reroll", tuple(enumerate(self.result.dice))))
        if self.debt:
            offers.append(Offer("keep", "Keep"))
        if self.may_compel and (wins := [o.wins for o in self.outcomes() if o in (BESTIAL, MESSY)]):
            offers.append(Offer("compulsion", "Compulsion", needs_win=tuple(wins)))
        if self.damage:
            offers.append(Offer("damage", f"Take {self.damage} Superficial"))
        return offers
