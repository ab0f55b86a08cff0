"""A V20 roll: the pool with all that the body adds or takes, and what the dice make of it."""

from typing import NamedTuple

from rules.basics.refusals import Forbidden, Mistake, TurnFull
from rules.core.actions import Roll
from rules.core.events import Rolled
from rules.core.play import Play
from rules.core.pool import Part, Pool, size_of
from rules.reading.pool_text import EXAMPLE, read_roll
from rules.v20 import dice as d10
from rules.v20.blood import CELERITY_DICE, require_no_mend
from rules.v20.character import V20Character

SPECIALTY_FROM = 4
DEGREES = ("Marginal", "Moderate", "Complete", "Exceptional", "Phenomenal")
_SOAK = {"Stamina", "Fortitude"}
_OF_THE_WILL = {"Willpower", "Humanity"}


class Attempt(NamedTuple):
    pool: Pool
    parts: list[Part]
    size: int
    difficulty: int
    specialty: bool
    resists: bool  # a soak, Virtue or Willpower roll: no action, and no wound penalty
    workings: tuple[str, ...]


def vet(action: Roll, character: V20Character) -> Pool:
    return prepare(action, character).pool


def prepare(action: Roll, character: V20Character) -> Attempt:
    if action.power:
        raise Mistake("V20 powers are paid with `/blood spend`, and rolled with `/roll`.")
    if action.mode:
        raise Mistake(f"{action.mode.title()} belongs to V5. Roll without a `mode`.")
    pool = read_roll(action, character)
    if pool.surge:
        raise Mistake("V20 has no Blood Surge. `/blood boost` raises a Physical Attribute.")
    if not pool.terms and pool.modifier < 1:
        raise Mistake(f"Say what to roll. {EXAMPLE}")
    if pool.willpower and not can_take_willpower(pool):
        raise Mistake("Willpower cannot buy a success on a Willpower or Humanity roll.")

    traits = set(pool.traits)
    inward = {trait for trait in traits if character.sort_of(trait) == "virtue"} | _OF_THE_WILL
    resists = bool(traits) and (traits <= _SOAK or traits <= inward)
    parts = character.parts_of(pool) + bonuses(character, pool.traits)
    level, penalty = character.health_level
    if penalty and traits and not (resists or character.frenzy):
        parts.append((level, -penalty))

    named = [term for term in pool.terms if term.specialty]
    counting = [term for term in named if character.rating(term.trait) >= SPECIALTY_FROM]
    workings: tuple[str, ...] = ()
    if counting or pool.specialty:
        which = f" ({counting[0].specialty})" if counting else ""
        workings = (f"Specialty{which}: each 10 counts twice.",)
    elif named:
        workings = (f"A specialty counts from {SPECIALTY_FROM} dots, so not on this roll.",)
    specialty = bool(counting or pool.specialty)
    difficulty = read_difficulty(pool.difficulty)
    return Attempt(pool, parts, size_of(parts), difficulty, specialty, resists, workings)


def can_take_willpower(pool: Pool) -> bool:
    return _OF_THE_WILL.isdisjoint(pool.traits)


def read_difficulty(difficulty: int | None) -> int:
    if difficulty is None:
        return d10.USUAL_DIFFICULTY
    if difficulty not in d10.DIFFICULTIES:
        raise Mistake(f"A V20 difficulty runs from 2 to 10, and this is {difficulty}.")
    return difficulty


def bonuses(character: V20Character, traits: list[str]) -> list[Part]:
    """Boosts, Celerity on Dexterity and Potence on Strength."""
    parts = [("Boost", sum(character.boost(trait) for trait in traits))]
    if "Dexterity" in traits and "Celerity" not in traits:
        unspent = character.rating("Celerity") - character.turn.count("extra action")
        parts.append(("Celerity", max(0, unspent)))
    if "Strength" in traits and "Potence" not in traits:
        parts.append(("Potence", character.rating("Potence")))
    if "Dexterity" in traits and "Celerity" in traits:
        parts.append(("Extra actions", -character.turn.count("extra action")))
    return [part for part in parts if part[1]]


def roll(play: Play[V20Character], action: Roll) -> None:
    character = play.character
    attempt = prepare(action, character)
    pool, acts = attempt.pool, not (attempt.resists or character.is_stand_in)
    if acts and character.is_incapacitated:
        reason = f"{character.name} is Incapacitated, and can take no action."
        raise Forbidden(reason, "Incapacitated")
    if attempt.size < 1:
        raise Forbidden(f"That leaves {character.name} no dice to roll.", "No dice")
    if acts:
        require_no_mend(character)
    if pool.willpower and not character.is_stand_in:
        _spend_willpower(play)
    shifts = play.shifts() if pool.willpower else ()
    counts = not play.is_behind_the_screen
    if counts and acts and not character.turn.count("action"):
        play.use_turn("action")
    from_celerity = dict(attempt.parts).get("Celerity", 0) > 0
    if counts and from_celerity and not character.turn.count(CELERITY_DICE):
        play.use_turn(CELERITY_DICE)

    dice = play.roll(attempt.size)
    successes, botch = d10.count(
        dice, attempt.difficulty, specialty=attempt.specialty, willpower=pool.willpower
    )
    cancelled = () if action.hidden_difficulty else d10.cancelled(dice, attempt.difficulty)
    title = f"{DEGREES[min(successes, 5) - 1]} success" if successes else "Failure"
    result = Rolled(
        title="Botch" if botch else title,
        tone="dire" if botch else "bad" if not successes else "great" if successes >= 5 else "good",
        note=pool.note,
        parts=tuple(attempt.parts),
        dice=dice,
        succeeds_on=attempt.difficulty,
        successes=successes,
        difficulty=attempt.difficulty,
        hidden_difficulty=action.hidden_difficulty,
        is_action=True,
        text=("Willpower adds a success that no 1 cancels.",) if pool.willpower else (),
        workings=attempt.workings + cancelled,
        shifts=shifts,
        deeds={"rolls": 1, "botches": int(botch)},
    )
    play.tell(result)


def _spend_willpower(play: Play[V20Character]) -> None:
    character = play.character
    if not character.willpower_left:
        reason = f"{character.name} has no Willpower left. Roll without it."
        raise Forbidden(reason, "No Willpower")
    if character.turn.count("willpower"):
        raise TurnFull(f"Willpower buys one success a turn, and {character.name} has had it.")
    play.use_turn("willpower")
    play.change(willpower_left=character.willpower_left - 1)
