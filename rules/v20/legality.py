"""Comparing a V20 sheet with a starting character's.

A sheet does not say which dots were free, so each part is given the reading that costs least.
"""

from collections.abc import Iterator, Sequence

from rules.model.builder import Audit
from rules.model.chronicle import StartingPoint
from rules.model.events import Fact, fact
from rules.shared.legality import Tally, spread_departs, summed_up
from rules.v20 import creation
from rules.v20.character import V20Character
from rules.v20.creation import FREEBIES_A_DOT, GENERATION, ORIGINS, Origin, ceiling, dots_of
from rules.v20.traits import is_in_clan, path_id

# XP goes furthest on a clan Discipline's second dot, where 5 of it does the work of 7 freebies.
_FREEBIES_FOR_AN_XP = 7 / 5


def audit(character: V20Character, start: StartingPoint) -> Audit:
    """Return the sheet's totals and departures. A vampire may have taken the Sabbat's dots."""
    origins = [origin for origin in ORIGINS.values() if origin.kind == character.sheet.kind]
    audits = [_audit_as(origin, character, start) for origin in origins]
    return min(audits, key=lambda each: len(each.departures))


def _audit_as(origin: Origin, character: V20Character, start: StartingPoint) -> Audit:
    sheet, state = character.sheet, character.state
    merits = sum(each.dots for each in sheet.merits if not each.flaw)
    flaws = sum(each.dots for each in sheet.merits if each.flaw)
    backgrounds = sum(dots_of(character, key) for key in creation.BACKGROUNDS)
    tallies = [
        _attributes(character, origin),
        _abilities(character, origin),
        _disciplines(character, origin),
        _plain("backgrounds", backgrounds, origin.backgrounds, FREEBIES_A_DOT["background"]),
        *_virtues(character, origin),
        _plain("merits", merits, 0, 1),
        Tally("flaws", flaws, 0, 0),
    ]
    freebies = origin.freebies + start.freebies + min(flaws, creation.MOST_FLAW_POINTS)
    xp = state.xp_spent if state.xp_earned else start.xp
    cost = sum(tally.cost for tally in tallies)
    overspent = None
    if cost > freebies + xp * _FREEBIES_FOR_AN_XP:
        overspent = fact("freebies_overspent", cost=cost, freebies=freebies)
    others = _other_departures(character)
    return summed_up(tallies, overspent, others, is_veteran=state.xp_spent > start.xp)


def _plain(part: str, dots: int, usual: int, price: int) -> Tally:
    return Tally(part, dots, usual, price * max(0, dots - usual), dots < usual)


def _by_priority(
    part: str, groups: list[int], usual: Sequence[int], dots: int, price: int
) -> Tally:
    """Measure three groups' dots against the priorities, with the fullest group first."""
    pairs = list(zip(sorted(groups, reverse=True), usual, strict=True))
    free = sum(map(min, pairs))
    spread = spread_departs(part, sorted(groups, reverse=True), usual)
    return Tally(part, dots, sum(usual), price * (dots - free), free < sum(usual), spread)


def _attributes(character: V20Character, origin: Origin) -> Tally:
    groups = creation.ATTRIBUTE_GROUPS.values()
    added = [sum(character.rating(key) - character.lowest(key) for key in each) for each in groups]
    given = sum(character.lowest(key) for each in groups for key in each)
    tally = _by_priority(
        "attributes", added, origin.attributes, sum(added), FREEBIES_A_DOT["attribute"]
    )
    return tally._replace(dots=tally.dots + given, usual=tally.usual + given)


def _abilities(character: V20Character, origin: Origin) -> Tally:
    """Measure the Abilities. A fourth or fifth dot is never free."""
    ratings = [list(map(character.rating, each)) for each in creation.ABILITY_GROUPS.values()]
    low = [sum(min(dots, creation.HIGHEST_FREE_ABILITY) for dots in each) for each in ratings]
    dots = sum(map(sum, ratings))
    return _by_priority("abilities", low, origin.abilities, dots, FREEBIES_A_DOT["skill"])


def _disciplines(character: V20Character, origin: Origin) -> Tally:
    dots = sum(map(character.rating, creation.DISCIPLINES))
    if not character.is_vampire:
        return _plain("disciplines", dots, origin.disciplines, origin.discipline_cost)
    slots = creation.clan_slots(character)
    if character.sheet.in_clan:
        slots = [[key] for key in creation.DISCIPLINES if is_in_clan(character.sheet, key)]
    free = min(origin.disciplines, sum(max(map(character.rating, slot)) for slot in slots))
    cost, spread = (
        origin.discipline_cost * (dots - free),
        fact("too_few_in_clan", usual=origin.disciplines),
    )
    return Tally("disciplines", dots, origin.disciplines, cost, free < origin.disciplines, spread)


def _virtues(character: V20Character, origin: Origin) -> Iterator[Tally]:
    """Yield the Virtues, and then Humanity and Willpower, which play may well have lowered."""
    free = creation.free_virtues(character)
    first, second, courage = map(character.rating, free)
    usual = sum(free.values()) + creation.VIRTUE_DOTS
    yield _plain("virtues", first + second + courage, usual, FREEBIES_A_DOT["virtue"])
    for trait, given, price in (
        ("humanity", first + second, origin.humanity_cost),
        ("willpower", courage, FREEBIES_A_DOT["willpower"]),
    ):
        tally = _plain(shown_as(character, trait), dots_of(character, trait), given, price)
        yield tally._replace(is_short=False)


def shown_as(character: V20Character, trait: str) -> str:
    """Return the id by which this sheet shows a trait, where a Path takes Humanity's place."""
    return (path_id(character.sheet.path) or trait) if trait == "humanity" else trait


def _other_departures(character: V20Character) -> Iterator[Fact]:
    """Yield what no number of freebies would explain."""
    sheet = character.sheet
    most = ceiling(character, GENERATION)
    if sheet.generation and dots_of(character, GENERATION) > most:
        usual = character.generation_bought(most)
        yield fact("generation_departs", nth=sheet.generation, usual=usual)
    for trait in (*(key for key in sheet.traits if key in character.TRAITS.standard), "humanity"):
        dots, most = dots_of(character, trait), ceiling(character, trait)
        if dots > most:
            yield fact("rating_departs", of=shown_as(character, trait), dots=dots, usual=most)
    if sheet.path and sheet.willpower < creation.WILLPOWER_FOR_A_PATH:
        usual = creation.WILLPOWER_FOR_A_PATH
        yield fact("too_little_willpower", dots=sheet.willpower, usual=usual)
