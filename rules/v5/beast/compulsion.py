"""Compulsions. Their penalties depend on what is being tried, so rolls only recall them."""

from rules.basics.refusals import Forbidden
from rules.core.actions import Compulsion
from rules.core.play import Play
from rules.v5.sheet.character import V5Character

BY_DIE = ("Hunger",) * 3 + ("Dominance",) * 2 + ("Harm",) * 2 + ("Paranoia",) * 2

BY_CLAN = {
    "Banu Haqim": "Judgment",
    "Brujah": "Rebellion",
    "Gangrel": "Feral Impulses",
    "Hecata": "Morbidity",
    "Lasombra": "Ruthlessness",
    "Malkavian": "Delusion",
    "Ministry": "Transgression",
    "Nosferatu": "Cryptophilia",
    "Ravnos": "Tempting Fate",
    "Salubri": "Affective Empathy",
    "Toreador": "Obsession",
    "Tremere": "Perfectionism",
    "Tzimisce": "Covetousness",
    "Ventrue": "Arrogance",
}

COMPULSIONS = {name: f"-2 dice to whatever does not serve {name}." for name in BY_CLAN.values()} | {
    "Hunger": "-2 dice to anything but feeding, until 1 Hunger is slaked.",
    "Dominance": "-2 dice to anything but coming out on top, until they win and gloat.",
    "Harm": "-2 dice to anything but hurting, until a target is down or driven off.",
    "Paranoia": "-2 dice to anything but escape, until an hour is spent somewhere safe.",
    "Judgment": "-3 dice to whatever does not serve Judgment.",
    "Feral Impulses": "-3 dice to Manipulation and Intelligence rolls.",
    "Ruthlessness": "-2 dice to every roll after a failure.",
    "Delusion": "-2 dice to Dexterity, Manipulation, Composure and Wits rolls.",
    "Perfectionism": "-2 dice to every roll, easing as an action is repeated.",
}


def compulsion(play: Play[V5Character], _: Compulsion) -> None:
    character = play.character
    if not character.is_vampire:
        raise Forbidden(f"{character.name} is a {character.kind}, with no Beast.", "Not a vampire")
    if character.frenzy:
        reason = f"{character.name} is in frenzy, where no new Compulsion takes hold."
        raise Forbidden(reason, "In frenzy")
    take_hold(play)


def take_hold(play: Play[V5Character]) -> None:
    character = play.character
    own = BY_CLAN.get(character.clan) if character.kind == "vampire" else None
    dice = [play.d10()]
    while dice[-1] == 10 and not own and len(dice) < 20:  # a 10 is the clan's, if it has one
        dice.append(play.d10())
    name = (*BY_DIE, own or BY_DIE[-1])[dice[-1] - 1]
    play.change(compulsion=name)
    ending = "It also ends with the scene, or by `/character set compulsion=no`."
    play.note(
        f"Compulsion: {name}",
        COMPULSIONS[name],
        ending,
        dice=tuple(dice),
        tone="dire",
        shifts=(),
        deeds={"Compulsions": 1},
    )
