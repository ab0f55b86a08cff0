"""Feeding, and the Resonance of the blood."""

from typing import Literal, NamedTuple

from rules.basics.language import listed
from rules.basics.names import Names
from rules.basics.refusals import Forbidden, Mistake
from rules.basics.text import counted
from rules.core.actions import Feed, Resonance
from rules.core.play import Play
from rules.v5.rolls.pool import RESONANCES
from rules.v5.sheet.character import MAX_HUNGER, V5Character


class Source(NamedTuple):
    slakes: int
    blood: Literal["animal", "human", "vampire"]  # a bag slakes as an animal does
    most: int = MAX_HUNGER


SOURCES = {
    "Sip from a human": Source(1, "human", most=1),
    "Safe drink from a human": Source(2, "human", most=2),
    "Harmful drink from a human": Source(3, "human", most=4),
    "Kill a human": Source(5, "human"),
    "Small animals": Source(1, "animal"),
    "Medium animal": Source(1, "animal"),
    "Large animal": Source(2, "animal"),
    "Blood bag": Source(1, "animal"),
    "Another vampire": Source(1, "vampire"),
}
SIP, SAFE, HARMFUL, KILL, *_ = SOURCES
_NAMES = Names(
    SOURCES,
    {"drain": KILL, "bag": "Blood bag", "animal": "Medium animal", "vampire": "Another vampire"},
)

HUMOURS = ("Phlegmatic",) * 3 + ("Melancholy",) * 3 + ("Choleric",) * 2 + ("Sanguine",) * 2


def feed(play: Play[V5Character], action: Feed) -> None:
    character = play.character
    name, amount = _meal(action)
    resonance = action.resonance and Names(RESONANCES).find(action.resonance, "Resonance")
    if not character.is_vampire:
        raise Forbidden(f"{character.name} is a {character.kind}, with no Hunger.", "Not a vampire")

    slakes, workings = _after_potency(character, SOURCES[name], amount)
    floor = 0 if name == KILL else character.blood.lowest_hunger
    hunger = min(character.hunger, max(floor, character.hunger - slakes))
    slaked = character.hunger - hunger
    if slaked < slakes and floor:
        at = f" at Blood Potency {character.potency}" if floor > 1 else ""
        workings.append(f"Only a kill takes Hunger below {floor}{at}.")
    if resonance and not slakes:
        workings.append("It slakes nothing, so it gives no Resonance.")
    if not slakes:
        resonance = character.resonance
    sated = slaked and character.compulsion == "Hunger"
    play.change(
        hunger=hunger, resonance=resonance, compulsion="" if sated else character.compulsion
    )

    victim = {
        HARMFUL: f"The victim takes {amount} Aggravated, and needs "
        f"{counted(amount, 'success', 'successes')} on Strength + Stamina to live.",
        KILL: "The victim dies. The Storyteller may call for `/stain`.",
    }
    play.note(
        f"Fed: {name.lower()}",
        victim.get(name, ""),
        workings=(
            f"The drink is worth {amount} Hunger.",
            *workings,
            *([] if slaked else [f"Hunger {hunger}, unchanged"]),
        ),
        tone="blood",
        deeds={"feedings": 1, "kills": int(name == KILL)},
    )


def _meal(action: Feed) -> tuple[str, int]:
    """With no source, the amount says how deep the drink from a human is. It never kills."""
    if action.source.casefold() in ("", "human"):
        name = {None: SIP, 1: SIP, 2: SAFE}.get(action.amount, HARMFUL)
    else:
        name = _NAMES.find(action.source, "source of blood", f"Try: {listed(SOURCES, 'or')}.")
    source = SOURCES[name]
    if (action.amount or 0) > source.most:
        raise Mistake(f"{name} slakes {source.most} at most. For more, choose another `source`.")
    return name, action.amount or source.slakes


def _after_potency(character: V5Character, source: Source, amount: int) -> tuple[int, list[str]]:
    blood, because = character.blood, f"Blood Potency {character.potency}"
    if source.blood == "human" and blood.less_per_human:
        less = blood.less_per_human
        return max(0, amount - less), [f"{because} takes {less} less from each human."]
    if source.blood == "animal" and blood.animal_blood == "half":
        return amount // 2, [f"{because} halves animal and bagged blood, rounding down."]
    if source.blood == "animal" and blood.animal_blood == "none":
        return 0, [f"{because} gets nothing from animal or bagged blood."]
    return amount, []


def resonance(play: Play[V5Character], _: Resonance) -> None:
    """A die for the temperament, a second if that was a 9 or 10, and one for the humour."""
    dice = play.roll(1)
    if dice[0] <= 5:
        play.note("No Resonance", "This blood is well balanced.", dice=dice)
        return
    temperament = "Fleeting"
    if dice[0] >= 9:
        dice += play.roll(1)
        temperament = "Acute" if dice[1] >= 9 else "Intense"
    dice += play.roll(1)
    humour = HUMOURS[dice[-1] - 1]
    disciplines = listed(RESONANCES[humour])
    feed = f"{play.character.blood.least_feed} resonance: {humour}"
    effect = f"+1 die to {disciplines}: `{feed}` counts it."
    play.note(
        f"{temperament} {humour.lower()} Resonance",
        f"It flavours {disciplines}, but adds no dice." if temperament == "Fleeting" else effect,
        "It may carry a Dyscrasia." if temperament == "Acute" else "",
        dice=dice,
        tone="blood",
    )
