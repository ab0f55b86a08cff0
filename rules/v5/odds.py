"""Exact chances, by adding one die at a time to every hand that the dice so far could be."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from rules.actions import Roll
from rules.chronicle import Chronicle, HouseRule
from rules.edition import Odds
from rules.pool import FIRST_ATTRIBUTE
from rules.refusals import Mistake
from rules.v5.attempt import Attempt, prepare
from rules.v5.character import MAX_HUNGER, V5Character
from rules.v5.dice import BESTIAL, CRITICAL, MESSY, MOST_REROLLED, Hand, Outcome
from rules.v5.surge import is_swift

Chances = dict[Hand, float]

USUAL_DIFFICULTY = 3
_FAILS = 0.5  # a Rouse Check, or any one die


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
        dice = f"{way.size} dice ({way.hunger_dice} Hunger) vs {difficulty}"
        heading = f"Surged: {dice}" if way.pool.surge else dice
        rows.append(Odds(heading, chances | _hunger_rises(way, character, chronicle)))
    return rows or [Odds("No roll", _hunger_rises(attempt, character, chronicle))]


def outcomes(
    normal: int, hunger: int, difficulty: int, *, reroll: bool = False
) -> dict[Outcome, float]:
    """With `reroll`, up to three failed normal dice are always rolled again."""
    hands = _add_dice({Hand(): 1.0}, normal, difficulty, keep_count=reroll)
    if reroll:
        by_failures: dict[int, Chances] = defaultdict(dict)
        for hand, chance in hands.items():
            by_failures[min(MOST_REROLLED, normal - hand.hits)][hand] = chance
        hands = _merged(
            pair
            for failed, some in by_failures.items()
            for pair in _add_dice(some, failed, difficulty).items()
        )
    totals: dict[Outcome, float] = defaultdict(float)
    for hand, chance in _add_dice(hands, hunger, difficulty, hungry=True).items():
        totals[hand.against(difficulty)] += chance
    return totals


def _add_dice(
    hands: Chances, count: int, difficulty: int, *, hungry: bool = False, keep_count: bool = False
) -> Chances:
    # More hits than the difficulty change nothing, nor more 10s, so such hands are merged.
    most_hits, most_tens = (1000 if keep_count else difficulty), max(2, difficulty // 2 + 1)
    faces = (  # a 1, then 2 to 5, 6 to 9, and a 10
        (0, 0, False, hungry, 0.1),
        (0, 0, False, False, 0.4),
        (1, 0, False, False, 0.4),
        (1, 1, hungry, False, 0.1),
    )
    plain = {tuple(hand): chance for hand, chance in hands.items()}
    for _ in range(count):
        after: dict[tuple[int, ...], float] = defaultdict(float)
        for (hits, tens, ten, one), chance in plain.items():
            for hit, is_ten, hungry_ten, hungry_one, share in faces:
                key = min(hits + hit, most_hits), min(tens + is_ten, most_tens)
                after[*key, ten | hungry_ten, one | hungry_one] += chance * share
        plain = after
    return {Hand(h, t, bool(ten), bool(one)): chance for (h, t, ten, one), chance in plain.items()}


def _merged(pairs: Iterable[tuple[Hand, float]]) -> Chances:
    merged: Chances = defaultdict(float)
    for hand, chance in pairs:
        merged[hand] += chance
    return merged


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
