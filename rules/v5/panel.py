"""What a V5 sheet's panel may offer, and how it names a price."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from rules.model.actions import Blush, Feed, Mend, Remorse, Roll, Wake
from rules.model.edition import Move, MoveAnswers, MoveQuestion, PanelRules, numbers
from rules.model.events import RouseCheck
from rules.model.play import Play
from rules.model.pool import FIRST_ATTRIBUTE
from rules.shared import panel
from rules.shared.editing import Edit
from rules.text.language import name_of, say, say_count
from rules.v5.character import V5Character
from rules.v5.compulsions import Compulsion
from rules.v5.feeding import SOURCES, meal_of, relief
from rules.v5.frenzy import TRIGGERS
from rules.v5.humanity import Stain
from rules.v5.powers import EndPower, Rouse, TakeForm
from rules.v5.sheet import LASTING, PHYSICAL
from rules.v5.willpower import ActOnDesire


def _main_moves(character: V5Character) -> Iterator[Move]:
    yield Move("wake", say("Wake"), Wake(), is_priced=False)
    yield Move("rouse", say("Rouse Check"), Rouse(), is_priced=False)
    yield panel.wound(("health", "willpower"), ("superficial", "aggravated"))
    if not character.is_vampire:  # with no Beast, there is no drawer for these
        yield from _conscience_moves()


def _desire_moves(character: V5Character) -> Iterator[Move]:
    if character.story.desire:
        yield Move("desire", name_of("desire"), ActOnDesire(), is_priced=False)


def _blood_moves(character: V5Character) -> Iterator[Move]:
    yield Move("blush", name_of("blush"), Blush())
    yield Move("mend", say("Mend"), Mend())
    overnight = say("Mend overnight · 3 Rouse Checks")
    yield Move("book", overnight, Mend(damage="aggravated"), is_priced=False)
    yield Move("unbook", say("Cancel the mend"), Mend(cancel=True))


def _feeding_moves(character: V5Character, *, human: bool) -> Iterator[Move]:
    """Yield the drinks of human blood, or else of any other, that would slake some Hunger.

    A sip is always among the first, and a Herd gives any amount.
    """
    for key, source in SOURCES.items():
        if (source.blood == "human") != human:
            continue
        best = -1 if key == "sip" else 0
        for amount in range(source.slakes, (source.most if source.weekly else source.slakes) + 1):
            feed = Feed(source=name_of(key), amount=amount)
            drunk, _ = meal_of(character, feed)
            less = relief(character, drunk, amount, character.state.hunger)
            if less > best:
                best = less
                label = _drink_label(key, less, harms=drunk != source)
                name = key if amount == source.slakes else f"{key}/{amount}"
                yield Move(name, label, feed, kills=key == "kill")


def _drink_label(source: str, less: int, *, harms: bool) -> str:
    """Return a drink's label. `harms` is set where a bane or a flaw makes it harmful."""
    effect = say("Hunger -{amount}", amount=less) if less else say("Hunger stays")
    return " · ".join([name_of(source), effect, *([say("does harm")] if harms else [])])


def _beast_moves(character: V5Character) -> Iterator[Move]:
    if not character.is_vampire:
        return
    yield from panel.frenzies()
    if character.state.compulsion:
        yield Move("calm", say("End the Compulsion"), Edit(values={"compulsion": "no"}))
    yield Move("compulsion", say("Roll a Compulsion"), Compulsion())
    yield from _conscience_moves()


def _conscience_moves() -> Iterator[Move]:
    yield Move("stain", say("Take a Stain"), Stain(), is_priced=False)
    yield Move("remorse", say("Test Remorse"), Remorse())


def _macro_and_power_moves(character: V5Character) -> Iterator[Move]:
    for active in character.state.active:
        label = say("End {power:name}", power=active.id)
        yield Move(f"end/{active.id}", label, EndPower(power=active.id))
    yield from panel.macros(character)
    for power in character.sheet.powers:
        move = Move(f"use/{power.id}", name_of(power.id), Roll(power=power.id))
        if power.id in LASTING and LASTING[power.id].takes_form:
            move = move._replace(
                action=TakeForm(power=power.id, form="1/1/1"),
                questions=[
                    MoveQuestion(key, name_of(key), numbers(range(1, 11))) for key in PHYSICAL
                ],
                answered=partial(_in_form, power.id),
            )
        yield move


def _in_form(power: str, answers: MoveAnswers) -> TakeForm:
    return TakeForm(power=power, form="/".join(answers[key] for key in PHYSICAL))


class V5PanelRules(PanelRules[V5Character]):
    moves: ClassVar = {
        "main": _main_moves,
        "desire": _desire_moves,
        "feed": partial(_feeding_moves, human=True),
        "sources": partial(_feeding_moves, human=False),
        "blood": _blood_moves,
        "beast": _beast_moves,
        "triggers": partial(panel.provocations, TRIGGERS),
        "powers": _macro_and_power_moves,
    }
    difficulties = range(1, 11)

    def price(self, step: Play[V5Character]) -> list[str]:
        """Return what a dry run cost. A Surge's check counts, though it is still owed."""
        before, after = step.before, step.character
        checks = len([event for event in step.events if isinstance(event, RouseCheck)])
        price = []
        if checks := checks + len(after.debts()):
            price.append(say_count("{count} Rouse Check", "{count} Rouse Checks", checks))
        if (points := before.willpower.undamaged - after.willpower.undamaged) > 0:
            price.append(say("{count} Willpower", count=points))
        if (stains := after.state.stains - before.state.stains) > 0:
            price.append(say_count("{count} Stain", "{count} Stains", stains))
        if (levels := after.health.aggravated - before.health.aggravated) > 0:
            price.append(say("{count} Aggravated", count=levels))
        return price

    def pushed(self, roll: Roll) -> Move:
        return Move("pushed", name_of("surge"), roll.but(surge=FIRST_ATTRIBUTE))
