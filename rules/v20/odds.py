"""Exact chances, by adding one die at a time to every total that the dice so far could make."""

from collections import Counter, defaultdict

from rules.basics.text import counted
from rules.core.actions import Roll
from rules.core.chronicle import Chronicle
from rules.core.edition import Odds
from rules.v20.character import V20Character
from rules.v20.dice import Count, settle, worth
from rules.v20.roll import can_take_willpower, prepare


def odds(action: Roll, character: V20Character, _: Chronicle) -> list[Odds]:
    attempt = prepare(action, character)
    pool, rows = attempt.pool, []
    dice = f"{counted(attempt.size, 'die', 'dice')} at difficulty {attempt.difficulty}"
    could_spend = can_take_willpower(pool) and (
        character.is_stand_in or character.willpower_left > 0
    )
    for willpower in sorted({pool.willpower, pool.willpower or could_spend}):
        chances = counts(attempt.size, attempt.difficulty, attempt.specialty, willpower)
        named = {
            label: sum(chance for count, chance in chances.items() if count.successes >= least)
            for label, least in (("Win", 1), ("Complete (3+)", 3), ("Phenomenal (5+)", 5))
        }
        if not willpower:
            named["Botch"] = chances.get(Count(0, True), 0)
        rows.append(Odds(f"With Willpower: {dice}" if willpower else dice, named))
    return rows


def counts(size: int, difficulty: int, specialty: bool, willpower: bool) -> dict[Count, float]:
    faces = Counter(worth(die, difficulty, specialty) for die in range(1, 11))
    totals = {(0, False): 1.0}
    for _ in range(size):
        after: dict[tuple[int, bool], float] = defaultdict(float)
        for (net, any_hit), chance in totals.items():
            for value, ways in faces.items():
                after[net + value, any_hit or value > 0] += chance * ways / 10
        totals = after
    chances: dict[Count, float] = defaultdict(float)
    for (net, any_hit), chance in totals.items():
        chances[settle(net, any_hit, willpower)] += chance
    return chances
