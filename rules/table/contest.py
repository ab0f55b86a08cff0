"""Two sides rolling against each other."""

from pydantic import Field

from rules.basics.model import Model
from rules.core.actions import Roll, TrackName
from rules.core.character import Character
from rules.core.events import Rolled, RouseCheck
from rules.core.gear import Gear


class Side(Model):
    character: int
    action: Roll | None = None  # None until it is declared
    weapon: Gear | None = None  # None for a side that only defends
    track: TrackName = "health"
    roll_id: int = 0
    first: tuple[RouseCheck, ...] = ()  # the checks that came before the roll
    result: Rolled | None = None
    took_damage: bool = False
    damage_entry: int = 0  # in the ledger

    @property
    def successes(self) -> int:
        return self.result.successes if self.result else 0

    def outcome(self, *, won: bool) -> Rolled | None:
        """The result, now that it is known whether it won."""
        if self.result is None:
            return None
        outcome = (self.result.if_won if won else self.result.if_lost) or self.result.outcome
        return self.result.but(outcome=outcome, if_won="", if_lost="")

    def may_reroll(self, character: Character) -> bool:
        return any(offer.dice for offer in character.offers(self.roll_id))


class Contest(Model):
    sides: tuple[Side, Side]  # the challenger first
    draft: dict[str, str] = Field(default_factory=dict)  # an answer that was refused

    @property
    def has_rolled(self) -> bool:
        return bool(self.sides[0].roll_id)

    def side_of(self, character: int) -> Side:
        return next(side for side in self.sides if side.character == character)

    def with_side(self, new: Side) -> "Contest":
        return self.but(sides=[new if s.character == new.character else s for s in self.sides])


def margins(challenger: Side, opponent: Side, tie: tuple[int, int] | None) -> dict[int, int]:
    """Each winning side's margin, by character. A tie can leave no winner, or two."""
    lead = challenger.successes - opponent.successes
    if lead:
        return {(challenger if lead > 0 else opponent).character: abs(lead)}
    if tie is None or not challenger.successes:
        return {}
    both_attack, one_defends = tie
    if opponent.weapon:
        return {challenger.character: both_attack, opponent.character: both_attack}
    return {challenger.character: one_defends}
