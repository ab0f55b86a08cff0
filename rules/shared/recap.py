"""Counting what each character did in a session, or since a date."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from rules.model.events import Audience, Event, Note, Rolled, RouseCheck, Shift

TOTALS = ("rolls", "rouse_checks", "hunger_gained", "blood_spent", "feedings", "posts")
MOMENTS = (
    *("criticals", "messy_criticals", "bestial_failures", "botches", "frenzies", "compulsions"),
    *("kills", "stains", "humanity_lost", "torpors"),
)
DEEDS_BY_OUTCOME = {
    "critical": "criticals",
    "messy": "messy_criticals",
    "bestial": "bestial_failures",
    "botch": "botches",
    "frenzied": "frenzies",
    "frenzied_by_a_botch": "frenzies",
    "fell": "humanity_lost",
    "fell_by_a_botch": "humanity_lost",
}
RESULTS = ("won", "failed", "unjudged")  # each roll that was asked for has one
_FAILURES = frozenset(("failure", "total_failure", "bestial", "botch"))


class Count(NamedTuple):
    """What one event adds to its character's totals. The ledger stores it beside the event."""

    deeds: dict[str, int]
    audience: Audience
    sort: Literal["roll", "reroll", "other"]  # a test, such as Remorse, is not a roll here


def counts_of(events: Iterable[Event]) -> list[Count]:
    """Return the count of each event that adds to any total."""
    counts = []
    for event in events:
        deeds = _deeds_of(event)
        if isinstance(event, Rolled) and event.is_action:
            deeds[_result_of(event)] = 1
            counts.append(Count(deeds, event.audience, "reroll" if event.replaces else "roll"))
        elif deeds:
            counts.append(Count(deeds, event.audience, "other"))
    return counts


def tally(
    entries: Iterable[tuple[int, int, int | None, Sequence[Count]]],
) -> dict[int, Counter[str]]:
    """Add up each character's deeds. A roll that was rerolled counts once, with its last result.

    The entries come in order. Each gives a character, its moment, the moment of the roll that it
    answers if any, and its counts.
    """
    standing: dict[int, list[Count]] = defaultdict(list)
    places: dict[int, dict[int, int]] = defaultdict(dict)  # of each moment's last roll, in those
    for character, moment, answers, counts in entries:
        own, place_of = standing[character], places[character]
        for count in counts:
            roll = answers if answers and count.sort == "reroll" else moment
            if count.sort == "reroll" and roll in place_of:
                own[place_of[roll]] = count
                continue
            if count.sort != "other":
                place_of[roll] = len(own)
            own.append(count)
    return {character: _total(counts) for character, counts in standing.items()}


def _total(counts: Iterable[Count]) -> Counter[str]:
    total: dict[str, int] = defaultdict(int)  # which adds much faster than a Counter
    for count in counts:
        for deed, amount in count.deeds.items():
            total[deed] += amount
    return Counter(total)


def _result_of(roll: Rolled) -> str:
    if not roll.outcome:
        return "unjudged"
    return "failed" if roll.outcome in _FAILURES else "won"


def _deeds_of(event: Event) -> dict[str, int]:
    """Return how much one event adds to each of the recap's counts."""
    match event:
        case Note():
            return event.deeds
        case RouseCheck(changes=(Shift(before=before, after=after),)) if before and after:
            return {"rouse_checks": 1, "hunger_gained": after.value - before.value}
        case Rolled():
            deeds = {"rolls": 1} if event.is_action and (event.dice or event.hunger_dice) else {}
            # An opposed roll counts as won until its loss is recorded. Nobody judges the others.
            outcome = event.outcome or (event.if_won if event.against else "")
            if deed := DEEDS_BY_OUTCOME.get(outcome):
                deeds[deed] = 1
            return deeds
    return {}
