"""Using a Discipline power: paying for it, and starting or ending one that lasts. Also `/rouse`."""

import re

from pydantic import Field

from rules.model.actions import Action, Roll, Words
from rules.model.events import Audience, fact
from rules.model.play import Play
from rules.model.pool import Pool
from rules.text import limits
from rules.text.common_refusals import (
    MORTAL_HAS_NO_DISCIPLINES,
    POWER_ALREADY_ACTIVE,
    REASON_TOO_LONG,
)
from rules.text.glossary import aliases_of
from rules.text.language import own_name, phrase, say
from rules.text.names import Names
from rules.text.refusals import Forbidden, Mistake
from rules.text.typed import check_length
from rules.v5 import banes, catalogue, humanity, wounds
from rules.v5.character import V5Character
from rules.v5.house_rules import GHOULS_FIRST_DOT_IS_FREE, REROLL_EVERY_CHECK
from rules.v5.rouse import (
    Cost,
    Reroll,
    require_free_to_rouse,
    require_room_in_turn,
    require_vampire,
    rouse,
)
from rules.v5.sheet import LASTING, PHYSICAL, Active, QuestionId, V5Power

POWER = "discipline_power"


class Rouse(Action):
    ID, ACTS = "rouse", True
    count: int = Field(default=1, ge=1, le=limits.ROUSE_CHECKS)
    level: int | None = None
    forced: bool = False
    reason: Words = ""


class TakeForm(Roll):
    """Using a power, with the Attributes of the animal that it makes of them."""

    ID = "take_form"
    form: Words


class EndPower(Action):
    ID, CLOSES_ROLL = "end_power", False
    power: Words


def find_known_power(character: V5Character, typed: str) -> V5Power:
    """Return the power on the sheet that has this name, or refuse if there is none."""
    powers = {power.id: power for power in character.sheet.powers}
    if typed in powers:
        return powers[typed]
    key = Names.of_ids(powers, aliases_of(powers)).find(
        typed,
        phrase("{name} has no power called {typed:quoted}."),
        phrase("`/character learn` adds it to the sheet."),
        name=character.name,
    )
    return powers[key]


def unnamed_power(character: V5Character, pool: Pool) -> tuple[str, int]:
    """Return the Discipline and level that a macro's own checks pay for. Level 0 is no power.

    Ruling: the level is the Discipline's rating, so no reroll is given that a power might not have.
    """
    rolled = [trait for trait in pool.traits if character.sort_of(trait) == "discipline"]
    if not (pool.potency_reroll and rolled):
        return "", 0
    discipline = max(rolled, key=character.rating)
    return discipline, character.rating(discipline)


def require_usable(character: V5Character, checks: int) -> None:
    """Refuse a power to a mortal, at Hunger 5, or after this turn's one power.

    Ruling: a power that costs nothing works at Hunger 5, and is not counted in the turn.
    """
    if character.sheet.kind == "mortal":
        reason = say(MORTAL_HAS_NO_DISCIPLINES, name=character.name)
        raise Forbidden(reason, title=say("Not a vampire"))
    if checks and character.is_vampire:
        require_free_to_rouse(character)
    if checks:
        require_room_in_turn(character, POWER)


def pay_for(play: Play[V5Character], power: str, discipline: str, level: int, checks: int) -> bool:
    """Roll a power's Rouse Checks, and return whether it works. A ghoul takes damage instead.

    Ruling: one that overflows is still the turn's one power.
    """
    if not checks:
        return True
    play.use_turn(POWER)
    if play.character.sheet.kind == "ghoul":
        _charge_the_ghoul(play, power, level)
        return True
    reroll = _potency_reroll(play, level, checks)
    return rouse(play, Cost(power, checks, reroll=reroll, oblivion=discipline == "oblivion"))


def require_willpower(character: V5Character, power: V5Power) -> None:
    if power.willpower and character.willpower.is_destroyed:
        reason = phrase("{power:name} costs Willpower, and {name} has none left to spend.")
        raise Forbidden(say(reason, power=power.id, name=character.name), title=say("No Willpower"))


def pay_the_rest(play: Play[V5Character], power: V5Power) -> None:
    """Charge what a power costs besides its Rouse Checks.

    Ruling: Willpower and Stains are charged after the checks, win or lose.
    """
    if power.willpower:
        spend_willpower(play, power.willpower)
    if power.stains:
        humanity.take_stains(play, power.stains)
    if perhaps := catalogue.terms_of(power.id).perhaps:
        banes.ask(play, QuestionId(perhaps), 1)
    banes.salubri_bane(play)


def spend_willpower(play: Play[V5Character], points: int) -> None:
    play.change(**play.character.willpower.marked("superficial", points).fields)
    play.note("willpower_paid", count=points)


def roll_rouse_checks(play: Play[V5Character], action: Rouse) -> None:
    """Roll the checks of `/rouse`. With a level they count as a power's, such as a ritual's."""
    reason = check_length(own_name(action.reason), limits.NAME_LENGTH * 2, REASON_TOO_LONG)
    if action.forced:
        require_vampire(play.character)
        reroll = _potency_reroll(play, action.level, action.count) if action.level else None
        rouse(play, Cost(reason or "forced", action.count, reroll=reroll))
    elif action.level:
        require_usable(play.character, action.count)
        power = reason or f"level_{action.level}_power"
        play.explain("counts_as_a_power")
        pay_for(play, power, "", action.level, action.count)
        if not play.events:  # a ghoul paid nothing
            play.note("power_takes_effect", power=power)
    else:
        require_free_to_rouse(play.character)
        rouse(play, Cost(reason or "calling_on_the_blood", action.count))


def lasting_effect_of(character: V5Character, power: str, action: Roll) -> Active | None:
    """Return the lasting effect that a power would start, if any. Refuse a wrong `form`."""
    lasting = LASTING.get(power)
    typed = action.form if isinstance(action, TakeForm) else ""
    if typed and not (lasting and lasting.takes_form):
        raise Mistake(say("{power:name} takes no animal's shape. Leave `form` out.", power=power))
    if lasting is None:
        return None
    return Active(
        id=power,
        left=max(1, character.rating(lasting.reserve)) if lasting.reserve else 0,
        form=_read_form(power, typed) if lasting.takes_form else {},
    )


def already_active(power: str) -> Mistake:
    """Return a private refusal, since the power may have begun in secret."""
    return Mistake(say(POWER_ALREADY_ACTIVE, power=power), title=say("Already active"))


def with_active_power(character: V5Character, active: Active) -> V5Character:
    """Return the character with this power active.

    Ruling: a new shape or a fresh reserve replaces the old one, and does not stack.
    """
    others = character.with_ended(active.id, *LASTING[active.id].excludes).state.active
    return character.but(active=(*others, active))


def end(play: Play[V5Character], action: EndPower) -> None:
    """End an active power. One that began in secret ends in secret."""
    character = play.character
    power = find_known_power(character, action.power).id
    active = character.active(power)
    if active is None:
        raise Mistake(say("{power:name} is not active, so there is nothing to end.", power=power))
    if active.condition.key in character.standing.hushed:
        play.secret = play.scene.user
    play.character = character.with_ended(power)
    play.skip_changes()
    play.note("power_ended", Audience.TABLE_UNLESS_NPC, power=power)


def _charge_the_ghoul(play: Play[V5Character], power: str, level: int) -> None:
    """Deal one Aggravated Health in place of any checks. House rule: nothing at level 1."""
    if level == 1 and play.plays_by(GHOULS_FIRST_DOT_IS_FREE):
        play.cite(GHOULS_FIRST_DOT_IS_FREE)
        return
    play.explain("ghoul_pays", power=power)
    wounds.wound(play, 1, "aggravated")


def _potency_reroll(play: Play[V5Character], level: int, checks: int) -> Reroll | None:
    """Return the right to reroll one failed check, if Blood Potency covers the power's level."""
    character = play.character
    if level > character.blood.rerolls_up_to:
        return None
    why = fact("rerolled_by_potency", potency=character.sheet.potency, level=level)
    if checks > 1 and play.plays_by(REROLL_EVERY_CHECK):
        return Reroll(why, checks, REROLL_EVERY_CHECK)
    return Reroll(why)


def _read_form(power: str, typed: str) -> dict[str, int]:
    found = re.fullmatch(r"(10|[1-9])[ ,/]+(10|[1-9])[ ,/]+(10|[1-9])", typed)
    if found is None:
        reason = phrase(
            "{power:name} needs the animal's Strength, Dexterity and Stamina, each from 1 to 10. "
            "Give them in the power's `form` option, like `4/3/3`."
        )
        raise Mistake(say(reason, power=power))
    return dict(zip(PHYSICAL, map(int, found.groups()), strict=True))
