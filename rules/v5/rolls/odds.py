"""Exact chances, summed over every way that the dice could fall."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from math import comb

from rules.basics.refusals import Mistake
from rules.basics.text import counted
from rules.core.actions import Roll
from rules.core.chronicle import Chronicle, HouseRule
from rules.core.edition import Odds
from rules.core.pool import FIRST_ATTRIBUTE
from rules.v5.blood.surge import is_swift
from rules.v5.dice.hand import BESTIAL, CRITICAL, MESSY, MOST_REROLLED, Hand, Outcome
from rules.v5.rolls.attempt import Attempt, prepare
from rules.v5.sheet.character import MAX_HUNGER, V5Character

USUAL_DIFFICULTY = 3
_HITS = _FAILS = 0.5  # any one die, or a Rouse Check
_ONE_FACE = 0.2  # that a success is a 10, or that a failure is a 1


def odds(action: Roll, character: V5Character, chronicle: Chronicle) -> list[Odds]:
    attempt = prepare(action, character)
    difficulty = attempt.pool.difficulty or USUAL_DIFFICULTY
    ways = [attempt] if attempt.parts else []
    if ways and not attempt.pool.surge and character.is_vampire and character.hunger < MAX_HUNGER:
        with suppress(Mistake):  # a pool that cannot be Surged has no such row
            ways.append(prepare(action.but(surge=FIRST_ATTRIBUTE), character))
    rows = []
    for way in ways:
        chances = _named(outcomes(way.size - way.hunger_dice, way.hunger_dice, difficulty))
        if way.rerollable:
            rerolled = outcomes(
                way.size - way.hunger_dice, way.hunger_dice, difficulty, reroll=True
            )
            chances["Win, rerolling failures"] = _named(rerolled)["Win"]
        dice = f"{counted(way.size, 'die', 'dice')} ({way.hunger_dice} Hunger) vs {difficulty}"
        heading = f"Surged: {dice}" if way.pool.surge else dice
        rows.append(Odds(heading, chances | _hunger_rises(way, character, chronicle)))
    return rows or [Odds("No roll", _hunger_rises(attempt, character, chronicle))]


def outcomes(
    normal: int, hunger: int, difficulty: int, *, reroll: bool = False
) -> dict[Outcome, float]:
    """With `reroll`, up to three failed normal dice are always rolled again."""
    by_hits: dict[int, float] = defaultdict(float)
    for hits, chance in _binomial(normal, _HITS):
        rerolled = min(MOST_REROLLED, normal - hits) if reroll else 0
        for more, share in _binomial(rerolled, _HITS):
            by_hits[hits + more] += chance * share

    # Hands that no Hunger dice could tell apart are merged, which keeps a huge pool quick.
    hands: dict[tuple[int, int], float] = defaultdict(float)
    for hits, chance in by_hits.items():
        for tens, share in _binomial(hits, _ONE_FACE):
            spare = max(0, tens - 2) // 2 * 2  # pairs past the first are only more successes
            hands[min(difficulty, hits + spare), tens - spare] += chance * share

    totals: dict[Outcome, float] = defaultdict(float)
    for hungry, share in _hunger_hands(hunger):
        for (hits, tens), chance in hands.items():
            hand = Hand(hits + hungry.hits, tens + hungry.tens, *hungry[2:])
            totals[hand.against(difficulty)] += chance * share
    return totals


def _hunger_hands(dice: int) -> Iterator[tuple[Hand, float]]:
    for hits, chance in _binomial(dice, _HITS):
        no_ones = (1 - _ONE_FACE) ** (dice - hits)
        for tens, share in _binomial(hits, _ONE_FACE):
            yield Hand(hits, tens, tens > 0, False), chance * share * no_ones
            if hits < dice:
                yield Hand(hits, tens, tens > 0, True), chance * share * (1 - no_ones)


def _binomial(tries: int, chance: float) -> Iterator[tuple[int, float]]:
    for count in range(tries + 1):
        yield count, comb(tries, count) * chance**count * (1 - chance) ** (tries - count)


def _named(totals: dict[Outcome, float]) -> dict[str, float]:
    named = {"Win": sum(chance for outcome, chance in totals.items() if outcome.wins)}
    return named | {o.title: totals[o] for o in (CRITICAL, MESSY, BESTIAL) if totals.get(o)}


def _hunger_rises(
    attempt: Attempt, character: V5Character, chronicle: Chronicle
) -> dict[str, float]:
    """The chance that at least one of this action's checks fails for good."""
    if not character.is_vampire:
        return {}
    passes, checks = 1 - _FAILS, attempt.checks
    all_pass = passes**checks
    if attempt.power and attempt.power.level <= character.blood.rerolls_up_to:
        every = HouseRule.REROLL_EVERY_CHECK in chronicle.house_rules
        one_saved = checks * _FAILS * passes**checks
        all_pass = (1 - _FAILS**2) ** checks if every else all_pass + one_saved
    if attempt.pool.surge:
        all_pass *= 1 - _FAILS ** (2 if is_swift(character, attempt.pool) else 1)
    return {"Hunger rises": 1 - all_pass} if all_pass < 1 else {}
