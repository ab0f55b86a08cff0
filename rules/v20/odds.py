"""The exact chances of a V20 roll."""

from collections import Counter, defaultdict

from rules.model.actions import Roll
from rules.model.edition import Odds
from rules.model.events import fact
from rules.text.language import say
from rules.text.refusals import Mistake
from rules.v20.character import V20Character
from rules.v20.dice import Successes, count_from, successes_on_die
from rules.v20.pool import V20Declared, can_take_willpower, declare, declare_numbers

LEAST_SUCCESSES = {"win": 1, "complete": 3, "phenomenal": 5}


def odds(action: Roll, character: V20Character | None) -> list[Odds]:
    """Return a roll's chances without Willpower, and with it if a point could be spent."""
    declared = declare(action, character) if character else declare_numbers(action)
    if declared.pool.skips_roll:
        raise Mistake(
            say("{power:name} rolls no dice, so it has no odds.", power=declared.pool.power)
        )
    rows = []
    if not declared.pool.willpower:
        rows.append(_odds_of(declared, willpower=False))
    has_a_point = character is None or character.state.willpower_left > 0
    if declared.pool.willpower or (has_a_point and can_take_willpower(declared.pool)):
        rows.append(_odds_of(declared, willpower=True))
    return rows


def outcomes(size: int, difficulty: int, specialty: bool, sure: int) -> dict[Successes, float]:
    """Return the chance of each result, by adding one die at a time to every possible total."""
    faces = Counter(successes_on_die(die, difficulty, specialty) for die in range(1, 11))
    totals = {(0, False): 1.0}
    for _ in range(size):
        after: dict[tuple[int, bool], float] = defaultdict(float)
        for (net, any_hit), chance in totals.items():
            for value, ways in faces.items():
                after[net + value, any_hit or value > 0] += chance * ways / 10
        totals = after
    chances: dict[Successes, float] = defaultdict(float)
    for (net, any_hit), chance in totals.items():
        chances[count_from(net, any_hit, sure)] += chance
    return chances


def _odds_of(declared: V20Declared, *, willpower: bool) -> Odds:
    size, difficulty = max(0, declared.size), declared.difficulty
    every = outcomes(
        size, difficulty, declared.specialty, declared.sure_successes(willpower=willpower)
    )
    chances = {
        degree: sum(chance for count, chance in every.items() if count.successes >= least)
        for degree, least in LEAST_SUCCESSES.items()
    }
    remarks = (fact("specialty_doubles"),) if declared.specialty else ()
    if willpower:
        heading = fact("odds_with_willpower", count=size, difficulty=difficulty)
        return Odds(heading, chances, remarks)
    chances["botch"] = 0 if declared.pool.no_botch else every.get(Successes(0, botch=True), 0)
    return Odds(fact("odds_at_difficulty", count=size, difficulty=difficulty), chances, remarks)
