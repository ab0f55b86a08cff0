"""Modifiers that only the table can judge: offered under a roll, and counted at a press."""

from collections.abc import Collection, Sequence

from rules.core.events import Rolled, fact
from rules.core.modifiers import Hook
from rules.core.play import Play
from rules.core.pool import Part, size_of
from rules.v20.rolls.dice import DIFFICULTIES, Count, cancelled, count
from rules.v20.sheet.character import V20Character
from rules.v20.sheet.parts import OpenRoll


def tell_and_offer(
    play: Play[V20Character],
    result: Rolled,
    situation: Collection[str],
    theirs: Sequence[Part] = (),
    **how: object,
) -> None:
    """It stays open if anything might apply. `how` is what else an `OpenRoll` must remember.

    `theirs` are the changes to its difficulty that come from an opponent.
    Everyone sees a button, so an NPC's public roll has none.
    """
    character = play.character
    wounds = _worse_wounds(character, situation)
    dice = character.MODIFIERS.offered(character, Hook.POOL, situation) + wounds
    harder = character.MODIFIERS.offered(character, Hook.DIFFICULTY, situation) + list(theirs)
    if play.is_behind_the_screen or (character.is_npc and play.secret is None):
        for source, amount in dice:
            play.explain("not_counted", source=source, amount=amount)
        for source, amount in harder:
            play.explain("difficulty_not_counted", source=source, amount=amount)
        dice = harder = []
    result = play.tell(result)
    if dice or harder:
        fields = {"id": play.scene.moment, "result": result, "secret": play.secret}
        offers = {"dice": dice, "harder": harder, "one_of": tuple(dict(wounds))}
        play.change(open_roll=fields | offers | how)


def _worse_wounds(character: V20Character, situation: Collection[str]) -> list[Part]:
    """What each penalty would take beyond their own. A frenzy ignores them all."""
    penalties = character.MODIFIERS.offered(character, Hook.WOUNDED, situation)
    if not penalties or character.state.frenzy:
        return []
    _, own = character.health_level
    return [(source, dice + own) for source, dice in penalties if dice + own < 0]


def recount(play: Play[V20Character], roll: OpenRoll, source: str) -> tuple[Rolled, Count]:
    """The roll as it would have been with that modifier, but for its outcome.

    The same dice are read at a new difficulty. Dice that it adds are rolled now, and those that
    it takes are the last rolled, whatever they show. Ruling: one die always stays.
    """
    first = roll.result
    parts, dice, difficulty = first.parts, first.dice, first.succeeds_on
    workings = tuple(
        each for each in first.workings if each.id not in ("ones_cancel", "clan_weakness")
    )
    if more := dict(roll.dice).get(source):
        parts += ((source, more),)
        size = max(1, size_of(parts))
        dice = dice[:size] + play.roll(size - len(dice))
    if more := dict(roll.harder).get(source):
        key = "difficulty_raised" if more > 0 else "difficulty_lowered"
        if not first.hidden_difficulty:
            workings += (fact(key, source=source, base=difficulty, amount=abs(more)),)
        difficulty = max(DIFFICULTIES[0], min(DIFFICULTIES[-1], difficulty + more))
    counted = count(dice, difficulty, specialty=roll.specialty, sure=roll.sure)
    if roll.no_botch:
        counted = counted._replace(botch=False)
    kept = (each for each in first.remarks if not each.id.startswith("successes_"))
    result = first.but(
        parts=parts,
        dice=dice,
        succeeds_on=difficulty,
        difficulty=difficulty,
        successes=counted.successes,
        replaces=roll.id,
        first_dice=first.dice,
        changes=(),
        remarks=(*kept, fact("counted_afterwards", source=source)),
        workings=workings if first.hidden_difficulty else workings + cancelled(dice, difficulty),
    )
    return result, counted
