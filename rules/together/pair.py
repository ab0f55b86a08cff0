"""Two characters rolling against each other."""

from typing import Any

from rules.basics.language import say
from rules.basics.model import Model
from rules.basics.refusals import Mistake
from rules.core.actions import Blow, Roll, TrackName
from rules.core.character import Character
from rules.core.edition import Edition
from rules.core.events import Wound
from rules.core.modifiers import Hook
from rules.core.offers import Offer
from rules.core.pool import Pool
from rules.core.sheets.gear import Gear
from rules.together.share import Share


class Side(Share):
    weapon: Gear | None = None  # None for a side that wounds nobody by winning
    track: TrackName = "health"  # that it wounds
    blow_taken: int = 0  # its entry in the ledger
    wounds: tuple[Wound, ...] = ()  # what that blow marked
    wound_id: int = 0  # the moment at which it did

    def wound_offers(self, character: Character) -> list[Offer]:
        offers = character.offers(self.wound_id) if self.wounds else []
        return [offer for offer in offers if offer.is_wound]


class Pair(Model):
    challenger: Side
    opponent: Side

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.challenger, self.opponent

    @property
    def has_rolled(self) -> bool:
        return bool(self.challenger.roll_id)

    def side_of(self, character: int) -> Side:
        return self.challenger if self.challenger.character == character else self.opponent

    def side_against(self, character: int) -> Side:
        return self.opponent if self.challenger.character == character else self.challenger

    def with_side(self, side: Side) -> "Pair":
        is_challenger = side.character == self.challenger.character
        return self.but(challenger=side) if is_challenger else self.but(opponent=side)

    def margins(self, edition: Edition[Any]) -> dict[int, int]:
        """Each winner's margin, by character. A tie can leave no winner, or two."""
        challenger, opponent = self.sides
        against = opponent.successes if opponent.roll else edition.undefended
        if lead := challenger.successes - against:
            return {(challenger if lead > 0 else opponent).character: abs(lead)}
        if edition.tie is None or not challenger.successes:
            return {}
        both_attack, one_defends = edition.tie
        if challenger.weapon and opponent.weapon:
            return {challenger.character: both_attack, opponent.character: both_attack}
        return {challenger.character: one_defends}

    def blow_by(self, edition: Edition[Any], character: Character) -> Blow | None:
        """What they deal, if they won with a weapon."""
        side, margin = self.side_of(character.id), self.margins(edition).get(character.id)
        if margin is None or side.weapon is None:
            return None
        striker = character.as_when(side.roll.held if side.roll else None)
        return edition.blow(striker, side.weapon, side.result).but(
            attacker=character.name, by_npc=character.is_npc, margin=margin, track=side.track
        )


def set_against(roll: Roll, other: Character) -> Roll:
    """An NPC offers nothing, as the button would tell everyone of its sheet."""
    perceived = [] if other.is_npc else other.MODIFIERS.offered(other, Hook.PERCEIVED, ())
    return roll.but(against=other.name, perceived=tuple(perceived))


def opposed_pool(edition: Edition[Any], character: Character, roll: Roll) -> Pool:
    """The pool of a roll that another's will be set against."""
    pool = edition.read_roll(roll, character)
    if pool.difficulty and edition.difficulty_counts_successes:
        raise Mistake(say("Give a pool with no difficulty: the other side's roll sets that."))
    if not (pool.terms or pool.modifier or edition.dice_in(roll, character)):
        raise Mistake(say("That rolls no dice. Give a pool, like `dex + brawl`."))
    return pool
