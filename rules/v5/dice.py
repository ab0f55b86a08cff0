"""Reading V5 dice, and the roll that stays open for a reroll or a Surge's check."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from rules.model.actions import FollowUp
from rules.model.base import Model
from rules.model.events import Rolled, fact
from rules.model.offers import Offer
from rules.model.play import Dice
from rules.model.pool import Part, size_of
from rules.text.language import say
from rules.text.refusals import Mistake

MOST_REROLLED = 3
REROLLS = ("failures", "crits", "messy", "pick")

SUCCEEDS_ON = 6


class Outcome(StrEnum):
    CRITICAL = "critical"
    MESSY = "messy"
    WIN = "win"
    FAILURE = "failure"
    TOTAL_FAILURE = "total_failure"
    BESTIAL = "bestial"

    @property
    def wins(self) -> bool:
        return self in (Outcome.CRITICAL, Outcome.MESSY, Outcome.WIN)


class Hand(NamedTuple):
    """All that matters about some dice."""

    hits: int = 0
    tens: int = 0
    hungry_ten: bool = False
    hungry_one: bool = False

    @classmethod
    def of(cls, dice: Sequence[int], hunger_dice: Sequence[int] = ()) -> "Hand":
        every = [*dice, *hunger_dice]
        hits = len([die for die in every if die >= SUCCEEDS_ON])
        return cls(hits, every.count(10), 10 in hunger_dice, 1 in hunger_dice)

    @property
    def successes(self) -> int:
        """Count a success for each 6 or more, and two more for each pair of 10s."""
        return self.hits + self.tens // 2 * 2

    @property
    def if_won(self) -> Outcome:
        """Return the kind of win. Two 10s are a critical, and messy if one is a Hunger die."""
        if self.tens < 2:
            return Outcome.WIN
        return Outcome.MESSY if self.hungry_ten else Outcome.CRITICAL

    @property
    def if_lost(self) -> Outcome:
        """Return the kind of failure.

        It is bestial with a 1 on a Hunger die, and otherwise total if there is no success.
        """
        if self.hungry_one:
            return Outcome.BESTIAL
        return Outcome.FAILURE if self.hits else Outcome.TOTAL_FAILURE

    def against(self, difficulty: int) -> Outcome:
        return self.if_won if self.successes >= difficulty else self.if_lost

    def outcomes(self, difficulty: int | None) -> tuple[Outcome, ...]:
        """Return the outcome. With no difficulty to decide it, return the win and the loss."""
        if difficulty or not self.hits:
            return (self.against(difficulty or 1),)
        return self.if_won, self.if_lost


class SurgeDebt(Model):
    strict: bool  # the mode that the roll was made in
    rerolled_by: str = ""  # the modifier that rerolls the check, should it fail


class V5OpenRoll(Model):
    id: int
    result: Rolled
    secret: int | None = None
    rerollable: bool = False
    debt: SurgeDebt | None = None
    damage: int = 0  # from One-Roll Combat, not yet taken
    may_compel: bool = False
    outside_combat: bool = False  # it is a Skill test, and no part of a fight
    offered: tuple[Part, ...] = ()  # modifiers that may apply, and have not been counted
    hunger: int = 0  # as it was rolled with, for the dice that one of those adds

    def offers(self) -> list[Offer]:
        offers = [Offer(source, amount, is_modifier=True) for source, amount in self.offered]
        if self.rerollable:
            offers += [Offer(choice) for choice in self._helpful_rerolls()]
            offers.append(Offer("pick", dice=tuple(enumerate(self.result.dice))))
        if self.debt:
            offers.append(Offer("keep"))
        if self.may_compel and (1 in self.result.hunger_dice or 10 in self.result.hunger_dice):
            beastly = (o for o in self._outcomes() if o in (Outcome.BESTIAL, Outcome.MESSY))
            if needs_win := tuple(outcome.wins for outcome in beastly):
                offers.append(Offer("compulsion", needs_win=needs_win))
        if self.damage:
            offers.append(Offer("damage", amount=self.damage))
        return offers

    def rerolled(self, action: FollowUp, d10: Dice) -> Rolled:
        """Return the roll after a Willpower reroll of up to three dice, never Hunger dice."""
        first = self._result_to_change()
        places = action.dice if action.choice == "pick" else self._helpful_rerolls()[action.choice]
        picked = set(places).intersection(range(len(first.dice)))
        if not 0 < len(picked) == len(places) <= MOST_REROLLED:
            raise Mistake(say("Pick one to three of the dice that are not Hunger dice."))
        dice = tuple(d10() if at in picked else die for at, die in enumerate(first.dice))
        fell = reading(dice, first.hunger_dice, first.difficulty)
        remarks = tuple(each for each in first.remarks if each.id != "counted_afterwards")
        return first.but(
            **fell, replaces=self.id, first_dice=first.dice, changes=(), remarks=remarks
        )

    def with_counted(self, source: str, d10: Dice) -> Rolled:
        """Return the roll as it would have been with that modifier in its pool.

        Dice that it takes are the last rolled, whatever they show, and Hunger dice go last.
        """
        first, amount = self._result_to_change(), dict(self.offered)[source]
        parts = (*first.parts, (source, amount))
        size = max(1, size_of(parts))
        hungry = min(size, self.hunger)
        dice = _resize(first.dice, size - hungry, d10)
        fell = reading(dice, _resize(first.hunger_dice, hungry, d10), first.difficulty)
        remarks = (*first.remarks, fact("counted_afterwards", source=source))
        return first.but(
            **fell,
            parts=parts,
            replaces=self.id,
            first_dice=first.dice,
            changes=(),
            remarks=remarks,
        )

    def _result_to_change(self) -> Rolled:
        """Return the result without what was only true of the dice as they last fell."""
        return self.result.but(
            remarks=[each for each in self.result.remarks if each.id != "bane_is_violent"],
            workings=[each for each in self.result.workings if each.id != "bane_is_violent"],
        )

    def _outcomes(self) -> tuple[Outcome, ...]:
        return Hand.of(self.result.dice, self.result.hunger_dice).outcomes(self.result.difficulty)

    def _helpful_rerolls(self) -> dict[str, Sequence[int]]:
        """Return each reroll that could help, with the places of the dice that it takes."""
        dice, hunger_dice = self.result.dice, self.result.hunger_dice
        lowest_first = sorted(range(len(dice)), key=dice.__getitem__)
        failed = [at for at in lowest_first[:MOST_REROLLED] if dice[at] < SUCCEEDS_ON]
        not_tens = [at for at in lowest_first[:MOST_REROLLED] if dice[at] < 10]
        rerolls: dict[str, Sequence[int]] = {}
        if failed:
            rerolls["failures"] = failed
        # If every die has succeeded, only a roll that still falls short is worth the gamble.
        has_room = bool(failed) or (self.result.margin or 0) < 0
        if has_room and not_tens != failed and len(dice) + hunger_dice.count(10) >= 2:
            rerolls["crits"] = not_tens
        # The 10s that pair with one Hunger 10 can be rerolled. Two Hunger 10s are past helping.
        if hunger_dice.count(10) == 1 and Outcome.MESSY in self._outcomes():
            tens = [at for at in lowest_first if dice[at] == 10]
            if len(tens) <= MOST_REROLLED:
                rerolls["messy"] = tens
        return rerolls


def reading(
    dice: tuple[int, ...], hunger_dice: tuple[int, ...], difficulty: int | None
) -> dict[str, object]:
    """Return the fields of a `Rolled` that the dice decide."""
    hand = Hand.of(dice, hunger_dice)
    outcome = if_won = if_lost = ""
    match hand.outcomes(difficulty):
        case (won, lost):
            if_won = "" if won is Outcome.WIN else won.value
            if_lost = "" if lost is Outcome.FAILURE else lost.value
        case (only,):
            outcome = only.value
    return {
        "dice": dice,
        "hunger_dice": hunger_dice,
        "successes": hand.successes,
        "margin": hand.successes - difficulty if difficulty else None,
        "outcome": outcome,
        "if_won": if_won,
        "if_lost": if_lost,
    }


def best_reroll(result: Rolled) -> Rolled:
    """Return the roll with its three lowest normal dice turned into 10s."""
    lowest_first = sorted(result.dice)
    dice = (*[10 for _ in lowest_first[:MOST_REROLLED]], *lowest_first[MOST_REROLLED:])
    return result.but(**reading(dice, result.hunger_dice, result.difficulty))


def require_on_offer(roll: V5OpenRoll | None, action: FollowUp) -> V5OpenRoll:
    """Return the open roll, or refuse a choice that it no longer offers."""
    if roll is not None and roll.id != action.roll:
        roll = None
    if action.choice == "keep":
        if roll is None or not (roll.rerollable or roll.offered):
            raise Mistake(
                say(
                    "That roll is already final, and any Rouse Check for a Blood Surge has been "
                    "rolled."
                )
            )
        return roll
    if roll is None:
        raise Mistake(
            say(
                "That roll can no longer be changed, because something else has happened since. "
                "Make a new roll."
            )
        )
    if any(offer.choice == action.choice for offer in roll.offers()):
        return roll
    if roll.rerollable and action.choice in REROLLS:
        raise Mistake(say("That reroll would not help this roll. Choose another, or press Keep."))
    raise Mistake(say("That has been settled already. A roll is rerolled or kept only once."))


def _resize(dice: tuple[int, ...], size: int, d10: Dice) -> tuple[int, ...]:
    return (*dice[:size], *[d10() for _ in range(size - len(dice))])
