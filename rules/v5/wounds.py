"""Wounds to Health and Willpower, and crippling injuries."""

from rules.basics.refusals import Mistake
from rules.core.actions import Damage, Harm, Injury
from rules.core.play import Play
from rules.v5.sheet.character import V5Character

# The highest total for each injury, and what it does.
INJURIES = (
    (6, "Stunned", "Pay 1 Willpower or miss a turn."),
    (8, "Head trauma", "Physical rolls lose 1 die and Mental rolls 2, counted from now on."),
    (10, "Broken limb or blinded", "3 dice fewer with that limb, or where sight matters."),
    (11, "Massive wound", "Rolls lose 2 dice and wounds deal 1 more, counted from now on."),
    (12, "Crippled", "The limb is lost: 3 dice fewer where it matters."),
)


def damage(play: Play[V5Character], action: Damage, *sums: str) -> None:
    character = play.character
    aggravated = is_aggravated(action.kind, character)
    if action.armour:
        raise Mistake("`armour` adds soak dice, which only V20 has. Enter the damage that is left.")
    if action.kind == "sunlight" and not character.is_vampire:
        play.note("No damage", "Sunlight does not harm the living.", tone="good")
        return
    amount, workings = action.amount, list(sums)
    if not aggravated and action.halve and action.soak and action.kind != "sunlight" and amount > 1:
        amount = (amount + 1) // 2
        workings.append(f"{action.amount} Superficial, halved and rounded up to {amount}.")
    if "Massive wound" in character.injuries and action.track == "health" and amount:
        amount += 1
        workings.append("The massive wound adds 1.")
    wound(play, amount, aggravated=aggravated, track=action.track, workings=workings)


def wound(
    play: Play[V5Character], amount: int, *, aggravated: bool, track: str, workings: list[str]
) -> None:
    character = play.character
    before = character.health if track == "health" else character.willpower
    after = before.marked(aggravated=amount) if aggravated else before.marked(superficial=amount)
    play.change(**after.fields)
    if (
        amount > before.undamaged
        and after.aggravated > before.aggravated + aggravated * before.undamaged
    ):
        workings = [*workings, "The track is full, so Superficial boxes turn Aggravated."]

    text = ""
    if after.is_destroyed and amount:
        if track == "willpower":
            text = "Every box is Aggravated: a breakdown, for the Storyteller to narrate."
        else:
            text = _fall(play, finished=aggravated and before.is_destroyed)
    kind = "Aggravated" if aggravated else "Superficial"
    title = f"{amount} {kind} damage to {after.name}"
    play.note(title, text, workings=tuple(workings), tone="dire" if aggravated else "bad")


def injury(play: Play[V5Character], _: Injury) -> None:
    character = play.character
    die = play.d10()
    total = die + character.health_aggravated
    workings = [f"Die {die} + Aggravated {character.health_aggravated} = {total}"]
    if not character.health.is_full:
        workings.append("This table is meant for damage taken while Impaired.")
    name, effect = next(((n, e) for most, n, e in INJURIES if total <= most), ("Mortal blow", ""))
    if not effect:
        effect = _fall(play, finished=False)
    elif name != "Stunned" and name not in character.injuries:
        play.change(injuries=(*character.injuries, name))
    play.note(f"Injury: {name}", effect, dice=(die,), workings=tuple(workings), tone="dire")


def is_aggravated(kind: Harm, character: V5Character) -> bool:
    if kind in ("bashing", "lethal"):
        raise Mistake(f"V5 has no {kind} damage. Choose `superficial` or `aggravated`.")
    if kind == "sunlight":
        return character.kind == "vampire"
    return kind != "superficial"


def _fall(play: Play[V5Character], *, finished: bool) -> str:
    if not play.character.is_vampire:
        play.change(unconscious=True)
        return "A coma or death: the Storyteller decides which."
    play.change(torpor=True, final_death=finished or play.character.final_death)
    return "Aggravated damage in torpor is Final Death." if finished else "The body gives out."
