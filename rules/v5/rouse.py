"""The Rouse Check. Every one, whoever asks for it, is rolled by `rouse`."""

from typing import Literal, NamedTuple

from rules.model.events import Fact, Gauge, RouseCheck, Shift
from rules.model.play import Play
from rules.text.language import phrase, say
from rules.text.refusals import Forbidden, Starving, TurnFull
from rules.v5 import frenzy, humanity
from rules.v5.character import V5Character
from rules.v5.house_rules import OVERFLOW_KEEPS_EFFECT
from rules.v5.sheet import MAX_HUNGER

SpendKind = Literal["ordinary", "aggravated mend", "surge", "waking"]


class Overflow(NamedTuple):
    """What follows when a spend's failures would take Hunger past 5. Reaching 5 is not overflow."""

    takes_effect: bool  # if so, Hunger stops at 5. If not, it stays where it was before the spend
    tests_frenzy: bool


OVERFLOW: dict[tuple[SpendKind, str], Overflow] = {
    ("ordinary", "casual"): Overflow(takes_effect=True, tests_frenzy=False),
    ("ordinary", "strict"): Overflow(takes_effect=False, tests_frenzy=True),
    ("aggravated mend", "casual"): Overflow(takes_effect=False, tests_frenzy=False),
    ("aggravated mend", "strict"): Overflow(takes_effect=False, tests_frenzy=True),
    # A Surge has worked before its check is rolled, so nothing can take it back.
    ("surge", "casual"): Overflow(takes_effect=True, tests_frenzy=False),
    ("surge", "strict"): Overflow(takes_effect=True, tests_frenzy=True),
    # A failure to rise is torpor, never frenzy.
    ("waking", "casual"): Overflow(takes_effect=False, tests_frenzy=False),
    ("waking", "strict"): Overflow(takes_effect=False, tests_frenzy=False),
}


class Reroll(NamedTuple):
    """A right to reroll so many failed checks."""

    why: Fact
    checks: int = 1
    house_rule: str = ""
    of_failures: bool = True  # or else it is a flaw, and passed ones are rerolled


class Cost(NamedTuple):
    purpose: str
    checks: int = 1
    spend: SpendKind = "ordinary"
    reroll: Reroll | None = None
    oblivion: bool = False
    mode: str = ""  # if not the chronicle's: an owed check keeps the mode of its roll


class Check(NamedTuple):
    """One ordinary die, and a second if it was rerolled. The last one stands."""

    dice: tuple[int, ...]

    @property
    def failed(self) -> bool:
        return self.dice[-1] <= 5


def rouse(play: Play[V5Character], cost: Cost) -> bool:
    """Roll a spend's Rouse Checks, and return whether the spend takes effect.

    Each check is its own die and its own event. If the failures would take Hunger past 5,
    `OVERFLOW` says what follows.
    """
    checks = _roll_checks(play, cost)
    failures = len([check for check in checks if check.failed])
    overflow = None
    if play.character.state.hunger + failures > MAX_HUNGER:
        overflow = OVERFLOW[cost.spend, cost.mode or play.scene.chronicle.mode]

    spared = _house_rule_keeps_effect(play, overflow)
    takes_effect = overflow is None or overflow.takes_effect or spared
    # An ordinary check is rolled at Hunger 5 only when it is forced, and then it pays for nothing.
    nothing_to_lose = cost.spend == "ordinary" and play.character.state.hunger == MAX_HUNGER
    lost_to_several = not (takes_effect or nothing_to_lose) and failures > 1
    for number, check in enumerate(checks, start=1):
        if lost_to_several and number == len(checks):
            play.explain("effect_lost_to_several", failures=failures, checks=len(checks))
        elif lost_to_several and check.failed:  # or this failure would seem to cost nothing
            play.explain("settled_by_the_last_check")
        if check.failed and overflow and cost.spend != "waking" and not lost_to_several:
            play.explain("hunger_stops" if takes_effect or nothing_to_lose else "effect_lost")
        if check.failed and spared:
            play.cite(OVERFLOW_KEEPS_EFFECT)
        _apply_check(play, cost, check, number, raises_hunger=check.failed and takes_effect)

    if cost.oblivion:
        _stain_for_oblivion(play, checks)
    if overflow and overflow.tests_frenzy:
        frenzy.resist_overflow(play)
    return takes_effect


def require_vampire(character: V5Character) -> None:
    """Refuse a ghoul or a mortal, who has no Hunger and never Rouses."""
    if not character.is_vampire:
        reason = phrase("{name} is a {kind:name}, and only a vampire can Rouse the Blood.")
        raise Forbidden(
            say(reason, name=character.name, kind=character.sheet.kind), title=say("Not a vampire")
        )


def require_free_to_rouse(character: V5Character) -> None:
    """Refuse a voluntary spend at Hunger 5, with no die or frenzy. Ruling: in both modes."""
    require_vampire(character)
    if character.state.hunger < MAX_HUNGER:
        return
    reason = say(
        "{name} is at Hunger 5, and cannot choose to Rouse the Blood.", name=character.name
    )
    advice = say("Hunt, or use `/feed`.")
    if less := character.blood.less_per_human:  # a sip would slake nothing
        advice = say("Hunt, or use `/feed amount: {least}`.", least=less + 1)
    raise Starving(reason, advice, title=say("Too hungry"))


def require_room_in_turn(character: V5Character, spend: str) -> None:
    """Refuse a second Discipline power, Blush, Surge or Superficial mend in one turn."""
    if character.now.turn.count(spend):
        reason = phrase(
            "Only one {spend:name} is allowed each turn, and {name} has already used one."
        )
        raise TurnFull(say(reason, name=character.name, spend=spend))


def _roll_checks(play: Play[V5Character], cost: Cost) -> list[Check]:
    """Roll each check, and reroll it at once while a reroll is left. Willpower never gives one."""
    reroll = cost.reroll
    rerolls_left = reroll.checks if reroll else 0
    checks = []
    for _ in range(cost.checks):
        check = Check(play.roll(1))
        if reroll and rerolls_left and check.failed == reroll.of_failures:
            check = Check(check.dice + play.roll(1))
            rerolls_left -= 1
        checks.append(check)
    return checks


def _house_rule_keeps_effect(play: Play[V5Character], overflow: Overflow | None) -> bool:
    """Return whether the house rule saves an effect that Strict would lose.

    The frenzy test is still made.
    """
    lost_in_strict = overflow == Overflow(takes_effect=False, tests_frenzy=True)
    return lost_in_strict and play.plays_by(OVERFLOW_KEEPS_EFFECT)


def _apply_check(
    play: Play[V5Character], cost: Cost, check: Check, number: int, *, raises_hunger: bool
) -> None:
    """Report one check, and add its point of Hunger if it has one. Hunger 5 ends any Resonance."""
    before = play.character.state.hunger
    after = min(MAX_HUNGER, before + 1) if raises_hunger else before
    play.change(hunger=after)
    if after == MAX_HUNGER:
        play.change(resonance="")
    play.skip_changes()
    play.report(Shift(before=Gauge("hunger", before), after=Gauge("hunger", after, MAX_HUNGER)))

    workings: tuple[Fact, ...] = ()
    if cost.reroll and len(check.dice) > 1:
        workings = (cost.reroll.why,)
        if cost.reroll.house_rule:
            play.cite(cost.reroll.house_rule)
    play.tell(
        RouseCheck(
            purpose=cost.purpose,
            number=number,
            of=cost.checks,
            dice=check.dice,
            failed=check.failed,
            workings=workings,
        )
    )


def _stain_for_oblivion(play: Play[V5Character], checks: list[Check]) -> None:
    """Add a Stain for each of an Oblivion power's checks whose last die is a 1 or a 10."""
    if marked := [check for check in checks if check.dice[-1] in (1, 10)]:
        play.remark("oblivion_stains")
        humanity.take_stains(play, len(marked))
