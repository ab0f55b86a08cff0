"""Soak, the health track, and mending it."""

from typing import Any

from rules.basics import limits
from rules.basics.refusals import Forbidden, Mistake, TurnFull
from rules.core.actions import Blow, Damage, Harm, Mend, Roll
from rules.core.chronicle import HouseRule
from rules.core.events import Rolled
from rules.core.play import Play
from rules.core.pool import Part, size_of
from rules.v20 import blood
from rules.v20.character import HEALTH, V20Character
from rules.v20.dice import USUAL_DIFFICULTY, cancelled, count
from rules.v20.roll import bonuses, vet

WORST_FIRST: tuple[Harm, ...] = ("aggravated", "lethal", "bashing")


def damage(play: Play[V20Character], action: Damage) -> None:
    character, kind = play.character, _kind(action.kind)
    if action.track != "health":
        raise Mistake("V20 Willpower is spent, not damaged: `/character set wp-1`.")
    if action.kind == "sunlight" and not character.is_vampire:
        play.note("No damage", "Sunlight does not harm the living.", tone="good")
        return
    amount, workings = action.amount, []
    parts = _soak_pool(character, action) if action.soak else []
    if parts and amount:
        soaked = _roll_plainly(play, "Soak", parts)
        amount = max(0, amount - soaked)
        workings.append(f"{action.amount} {kind} - {soaked} soaked = {amount}.")
    elif action.soak and amount:
        only = "Only Fortitude soaks aggravated damage" if character.vitae.pool else ""
        workings.append(f"No soak. {only or 'Mortals soak only bashing'}.")
    if kind == "bashing" and character.is_vampire and action.halve and amount:
        workings.append(f"Vampires halve bashing: {amount} becomes {amount // 2}.")
        amount //= 2
    text = _mark(play, kind, amount)
    title = f"{amount} {kind} damage" if amount else "No damage"
    play.note(title, text, workings=tuple(workings), tone="bad" if amount else "good")
    blood.collapse_if_drained(play)


def _kind(harm: Harm) -> str:
    if harm == "superficial":
        raise Mistake("V20 has no Superficial damage. Choose `bashing`, `lethal` or `aggravated`.")
    return harm if harm in WORST_FIRST else "aggravated"


def _soak_pool(character: V20Character, action: Damage) -> list[Part]:
    kind = _kind(action.kind)
    stamina = kind == "bashing" or (kind == "lethal" and character.kind != "mortal")
    parts = [
        ("Stamina", character.rating("Stamina") * stamina),
        ("Boost", character.boost("Stamina") * stamina),
        ("Fortitude", character.rating("Fortitude")),
        ("Armour", 0 if action.kind in ("fire", "sunlight") else action.armour),
    ]
    return [part for part in parts if part[1]]


def _roll_plainly(play: Play[V20Character], title: str, parts: list[Part], **about: Any) -> int:
    """Soak and damage rolls cannot botch."""
    dice = play.roll(size_of(parts))
    successes = count(dice, USUAL_DIFFICULTY).successes
    play.tell(
        Rolled(
            title=title,
            parts=tuple(parts),
            dice=dice,
            successes=successes,
            difficulty=USUAL_DIFFICULTY,
            workings=cancelled(dice, USUAL_DIFFICULTY),
            **about,
        )
    )
    return successes


def _mark(play: Play[V20Character], kind: str, amount: int) -> str:
    """Worse damage pushes lighter down the track. What falls off the end is lost, not upgraded."""
    character = play.character
    past_the_end = amount and character.wounds + amount > HEALTH
    room, levels = HEALTH, {}
    for name in WORST_FIRST:
        levels[name] = min(room, getattr(character, name) + amount * (name == kind))
        room -= levels[name]
    play.change(**levels)

    if not past_the_end:
        last_box = amount and kind == "aggravated" and not room and character.is_vampire
        return (
            "Aggravated damage fills the track. Some tables rule Final Death." if last_box else ""
        )
    if not character.is_vampire:
        play.change(unconscious=True)
        return "Past Incapacitated: dying or dead, as the Storyteller decides."
    play.change(torpor=True, final_death=character.final_death or kind == "aggravated")
    if kind == "aggravated":
        return "Aggravated damage past Incapacitated is Final Death. Nothing has been deleted."
    return "Damage past Incapacitated is torpor."


def mend(play: Play[V20Character], action: Mend) -> None:
    """A point heals a level, bashing first. It is the turn's one action."""
    character = play.character
    if action.cancel or action.damage == "superficial":
        raise Mistake("That belongs to V5. Use `/mend` by itself.")
    by_the_book = play.house_rule(HouseRule.BOOK_HEALING)
    blood.require_spender(character, even_incapacitated=bool(by_the_book))
    if action.damage == "aggravated" or not (character.bashing or character.lethal):
        raise Forbidden(
            "Blood mends bashing and lethal damage. Aggravated damage heals when the Storyteller "
            "says: `/character set aggravated-1`.",
            "Nothing to mend",
        )
    blood.require_affordable(character, 1)
    turn = character.turn
    if turn.count("action") or turn.count("extra action"):
        raise TurnFull(f"Mending takes a whole turn, and {character.name} has acted in this one.")
    if not by_the_book:
        blood.require_no_mend(character)

    kind = "bashing" if character.bashing else "lethal"
    changed_by_house = turn.count("mend") or character.is_incapacitated
    play.use_turn("mend")
    blood.spend(
        play,
        1,
        f"Mended: 1 {kind}",
        "This is the turn's action.",
        effect={kind: getattr(character, kind) - 1},
        house_rules=by_the_book if changed_by_house else (),
    )


def blow(character: V20Character, action: Roll, weapon: int, kind: Harm | None) -> Blow:
    """Strength stands behind a fist or a blade."""
    _kind(kind or "bashing")
    close = not {"Brawl", "Melee"}.isdisjoint(vet(action, character).traits)
    strength = character.rating("Strength") + sum(d for _, d in bonuses(character, ["Strength"]))
    return Blow(
        weapon=weapon, kind=kind or ("lethal" if weapon else "bashing"), force=strength * close
    )


def take_blow(play: Play[V20Character], action: Blow) -> None:
    """Each success past the first adds a die of damage."""
    parts = [("Strength", action.force), ("Weapon", action.weapon), ("Margin", action.margin - 1)]
    parts = [part for part in parts if part[1]]
    if (dice := sum(dice for _, dice in parts)) > limits.DICE:
        parts.append(("Over the limit", limits.DICE - dice))
    dealt = f"Dealt by {action.attacker}"
    amount = (
        _roll_plainly(play, "Damage roll", parts, subject=dealt, of_npc=action.by_npc)
        if parts
        else 0
    )
    damage(play, Damage(amount=amount, kind=action.kind))
