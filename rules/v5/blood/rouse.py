"""The Rouse Check. Every one, whoever asks for it, is rolled by `rouse`."""

from typing import NamedTuple

from rules.basics.refusals import Forbidden, TurnFull
from rules.core.character import dots
from rules.core.chronicle import HouseRule
from rules.core.events import RouseCheck, Shift
from rules.core.play import Play
from rules.v5.beast import frenzy, humanity
from rules.v5.dice.hand import SUCCEEDS_ON
from rules.v5.sheet.character import MAX_HUNGER, V5Character


class Reroll(NamedTuple):
    """A right to reroll failed checks."""

    why: str
    checks: int = 1
    house_rules: tuple[str, ...] = ()


class Cost(NamedTuple):
    purpose: str
    checks: int = 1
    reroll: Reroll | None = None
    oblivion: bool = False
    strict: bool | None = None  # None follows the chronicle; an owed check keeps its roll's mode
    waking: bool = False  # what overflows here ends in torpor, never in frenzy
    all_or_nothing: bool = False  # overflow loses the effect even in Casual
    already_spent: bool = False  # the effect has happened, so overflow cannot take it back


def require_blood(play: Play[V5Character], purpose: str) -> None:
    """Only a vampire below Hunger 5 can choose to Rouse."""
    character = play.character
    require_vampire(character, purpose)
    if character.hunger == MAX_HUNGER:
        raise Forbidden(
            f"{character.name} is at Hunger 5, and cannot choose to spend the Blood on {purpose}. "
            f"`{character.blood.least_feed}` first.",
            "Too hungry",
        )


def require_vampire(character: V5Character, purpose: str) -> None:
    if not character.is_vampire:
        reason = f"{character.name} is a {character.kind}, with no Blood to spend on {purpose}."
        raise Forbidden(reason, "Not a vampire")


def require_room(play: Play[V5Character], spend: str) -> None:
    """A turn holds one each of: a Discipline, Blush of Life, a Surge and a mend."""
    if play.character.turn.count(spend):
        raise TurnFull(f"{play.character.name} has used this turn's one {spend} already.")


def rouse(play: Play[V5Character], cost: Cost) -> bool:
    """Roll the checks, one event each. Returns whether the effect happens."""
    checks = _roll(play, cost)
    failures = sum(dice[-1] < SUCCEEDS_ON for dice in checks)
    overflows = play.character.hunger + failures > MAX_HUNGER
    strict = play.scene.chronicle.strict if cost.strict is None else cost.strict

    lost = overflows and (strict or cost.all_or_nothing)
    house_rules: tuple[str, ...] = ()
    if lost and strict and not (cost.waking or cost.already_spent):
        house_rules = play.house_rule(HouseRule.OVERFLOW_KEEPS_EFFECT)
        lost = not house_rules

    remark = "Hunger cannot pass 5." if overflows and not cost.waking else ""
    if remark and lost and not cost.already_spent:
        remark = "The failures would take Hunger past 5, so it stays and the effect is lost."
    for number, dice in enumerate(checks, start=1):
        _charge(play, cost, dice, number, lost, remark, house_rules)
    if cost.oblivion and (stains := sum(dice[-1] in (1, 10) for dice in checks)):
        humanity.take_stains(play, stains, "Oblivion marks a check that shows 1 or 10.")
    if overflows and strict and not cost.waking:
        frenzy.resist_overflow(play)
    return not lost


def _roll(play: Play[V5Character], cost: Cost) -> list[tuple[int, ...]]:
    """One ordinary die for each check. Where one is rerolled, the second die stands."""
    rerolls = cost.reroll.checks if cost.reroll else 0
    checks = []
    for _ in range(cost.checks):
        dice = play.roll(1)
        if dice[0] < SUCCEEDS_ON and rerolls:
            dice += play.roll(1)
            rerolls -= 1
        checks.append(dice)
    return checks


def _charge(
    play: Play[V5Character],
    cost: Cost,
    dice: tuple[int, ...],
    number: int,
    lost: bool,
    remark: str,
    house_rules: tuple[str, ...],
) -> None:
    failed = dice[-1] < SUCCEEDS_ON
    before = play.character.hunger
    after = before if lost else min(MAX_HUNGER, before + failed)
    play.change(hunger=after, resonance="" if after == MAX_HUNGER else play.character.resonance)

    reroll = cost.reroll if len(dice) > 1 else None
    which = f" ({number} of {cost.checks})" if cost.checks > 1 else ""
    hunger = f"Hunger {before} → {after}" if after != before else f"Hunger {before}, unchanged"
    check = RouseCheck(
        title=f"Rouse Check: {cost.purpose}{which}",
        tone="blood" if failed else "plain",
        dice=dice,
        failed=failed,
        workings=tuple(filter(None, (reroll and f"Rerolled: {reroll.why}.", remark * failed))),
        shifts=(Shift(text=hunger, marks=dots(after, MAX_HUNGER)),),
        house_rules=house_rules * failed + (reroll.house_rules if reroll else ()),
        deeds={"Rouse Checks": 1, "Hunger gained": after - before},
    )
    play.tell(check)
