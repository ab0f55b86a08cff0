"""Feeding."""

from typing import NamedTuple

from rules.basics.glossary import aliases_in, catalogue
from rules.basics.language import name_of, phrase, say
from rules.basics.names import Names
from rules.basics.refusals import Forbidden, Mistake
from rules.core.actions import Feed
from rules.core.modifiers import Hook
from rules.core.play import Play
from rules.v5.blood.resonance import DISCIPLINES_OF
from rules.v5.sheet.character import V5Character


class Source(NamedTuple):
    id: str
    slakes: int
    most: int
    blood: str  # human, vampire or animal. A bag slakes as an animal does


_ROWS = catalogue("rules.v5", "sources")
SOURCES = {r["id"]: Source(r["id"], int(r["slakes"]), int(r["most"]), r["blood"]) for r in _ROWS}
_NAMES = Names.of_ids(SOURCES, aliases_in(_ROWS))


def feed(play: Play[V5Character], action: Feed) -> None:
    character = play.character
    source, amount = _meal(action)
    resonance = _named_resonance(action)
    if not character.is_vampire:
        reason = phrase("{name} is a {kind:name}, with no Hunger.")
        raise Forbidden(
            say(reason, name=character.name, kind=character.sheet.kind), title=say("Not a vampire")
        )

    play.explain("drink_is_worth", amount=amount)
    slakes = _after_potency(play, source, amount)
    for modifier, more in character.modifiers(Hook.FEEDING, (source.id, source.blood)):
        play.explain("modifier_adds", source=modifier, amount=more)
        slakes = max(0, slakes + more)
    _slake(play, source, slakes)
    if slakes:
        play.change(resonance=resonance)
    elif resonance:
        play.explain("too_thin_to_resonate")
    if play.character.state.hunger == character.state.hunger:
        play.explain("hunger_unchanged", hunger=character.state.hunger)

    deeds = {"feedings": 1}
    if source.id == "harmful_drink":
        play.remark("victim_harmed", count=amount)
    if source.id == "kill":
        play.remark("victim_dies")
        deeds["kills"] = 1
    play.note("fed", source=source.id, deeds=deeds)


def _meal(action: Feed) -> tuple[Source, int]:
    """With no source, the amount says how deep the drink from a human is. It never kills."""
    if action.source.casefold() in ("", "human"):
        key = {None: "sip", 1: "sip", 2: "safe_drink"}.get(action.amount, "harmful_drink")
    else:
        key = _NAMES.find(
            action.source,
            phrase("There is no source of blood called {typed:quoted}."),
            phrase("Try: {sources:or}."),
            sources=map(name_of, SOURCES),
        )
    source = SOURCES[key]
    if action.amount and action.amount > source.most:
        reason = phrase("{source:name} slakes {most} at most. For more, choose another `source`.")
        raise Mistake(say(reason, source=key, most=source.most))
    return source, action.amount or source.slakes


def _named_resonance(action: Feed) -> str:
    unknown = phrase("There is no Resonance called {typed:quoted}.")
    return action.resonance and Names.of_ids(DISCIPLINES_OF).find(action.resonance, unknown)


def _after_potency(play: Play[V5Character], source: Source, amount: int) -> int:
    """Rulings: half rounds down, and the cut for each human applies to a kill too."""
    blood, potency = play.character.blood, play.character.sheet.potency
    if source.blood == "human" and blood.less_per_human:
        play.explain("less_from_humans", potency=potency, less=blood.less_per_human)
        return max(0, amount - blood.less_per_human)
    if source.blood == "animal" and blood.animal_blood == "half":
        play.explain("half_from_animals", potency=potency)
        return amount // 2
    if source.blood == "animal" and blood.animal_blood == "none":
        play.explain("nothing_from_animals", potency=potency)
        return 0
    return amount


def _slake(play: Play[V5Character], source: Source, slakes: int) -> None:
    """Only a kill takes Hunger below its floor. Ruling: feeding never raises it to that floor."""
    character = play.character
    before = character.state.hunger
    floor = 0 if source.id == "kill" else character.blood.lowest_hunger
    after = min(before, max(floor, before - slakes))
    play.change(hunger=after)
    if before - after < slakes and floor == 1:
        play.explain("hunger_floor")
    if before - after < slakes and floor > 1:
        play.explain("potent_hunger_floor", floor=floor, potency=character.sheet.potency)
    if after < before and character.state.compulsion == "hunger":
        play.change(compulsion="")
