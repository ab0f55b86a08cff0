"""The buttons on a V20 sheet's panel, and the costs shown on them."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from rules.model.actions import Blush, Feed, Frenzy, Mend, Remorse, Roll, Wake
from rules.model.edition import Move, MoveAnswers, MoveQuestion, PanelRules, numbers
from rules.model.play import Play
from rules.shared import panel
from rules.text.language import name_of, say
from rules.v20.blood import Boost, Celerity, Potence, SpendBlood
from rules.v20.catalogue import known_powers
from rules.v20.character import V20Character
from rules.v20.damage import HARMS
from rules.v20.dice import DIFFICULTIES, USUAL_DIFFICULTY
from rules.v20.mending import REST_COSTS
from rules.v20.virtues import TRIGGERS

DEEPEST_DRINK = 10  # the most blood that a feeding button offers
_URGE = "weakness"  # a trigger with a button of its own
_PROVOCATIONS = {key: trigger for key, trigger in TRIGGERS.items() if key != _URGE}


def _main_moves(character: V20Character) -> Iterator[Move]:
    yield Move("wake", say("Wake"), Wake())
    yield Move("spend", say("Spend"), SpendBlood(amount=1))
    yield panel.wound(("health",), HARMS)
    if not character.is_vampire:  # with no Beast, there is no drawer for it
        yield _degeneration()


def _feeding_moves(character: V20Character) -> Iterator[Move]:
    room = character.vitae.pool - character.state.blood
    for amount in range(1, min(room, DEEPEST_DRINK) + 1):
        yield Move(str(amount), say("+{count} blood", count=amount), Feed(amount=amount))


def _blood_moves(character: V20Character) -> Iterator[Move]:
    for attribute in ("strength", "dexterity", "stamina"):
        yield Move(attribute, f"{name_of(attribute)} +1", Boost(attribute=attribute))
    yield Move("celerity", name_of("celerity"), Celerity())
    yield Move("potence", name_of("potence"), Potence())
    yield Move("blush", name_of("blush"), Blush())
    yield Move("mend", say("Mend"), Mend())
    if character.standing.rests_after:
        yield Move("unbook", say("Cancel the mend"), Mend(cancel=True))
    else:
        yield Move(
            "book",
            say("Mend overnight · {count} blood", count=REST_COSTS),
            Mend(damage="aggravated"),
        )


def _beast_moves(character: V20Character) -> Iterator[Move]:
    if not character.is_vampire:
        return
    if character.standing.resisting:
        yield Move("struggle", say("Keep resisting"), Frenzy())
    yield from panel.frenzies()
    yield Move("urge", say("Resist the urge"), Frenzy(kind=name_of(_URGE)))
    yield _degeneration()


def _degeneration() -> Move:
    return Move("remorse", say("Roll for degeneration"), Remorse())


def _macro_and_power_moves(character: V20Character) -> Iterator[Move]:
    """Yield a move for each macro and power. A power whose difficulty varies asks for it first."""
    yield from panel.macros(character)
    for key, power in known_powers(character.sheet).items():
        move = Move(key, name_of(key), Roll(power=key))
        if power.asks and power.pool.difficulty is None:
            label = say("Difficulty")
            choices = [(n, f"{n} · {name_of(power.asks)}"[:100]) for n, _ in numbers(DIFFICULTIES)]
            move = move._replace(
                action=Roll(power=key, difficulty=USUAL_DIFFICULTY),
                questions=[MoveQuestion("difficulty", label, choices)],
                answered=partial(_at_difficulty, key),
            )
        yield move


def _at_difficulty(power: str, answers: MoveAnswers) -> Roll:
    return Roll(power=power, difficulty=int(answers["difficulty"]))


class V20PanelRules(PanelRules[V20Character]):
    moves: ClassVar = {
        "main": _main_moves,
        "feed": _feeding_moves,
        "blood": _blood_moves,
        "beast": _beast_moves,
        "triggers": partial(panel.provocations, _PROVOCATIONS),
        "powers": _macro_and_power_moves,
    }
    difficulties = DIFFICULTIES

    def price(self, step: Play[V20Character]) -> list[str]:
        """Return what a move would cost, in words: blood, Willpower or torpor."""
        before, after = step.before.state, step.character.state
        price = []
        if (points := before.blood - after.blood) > 0:
            price.append(say("{count} blood", count=points))
        if (points := before.willpower_left - after.willpower_left) > 0:
            price.append(say("{count} Willpower", count=points))
        if after.torpor and not before.torpor:
            price.append(name_of("torpor"))
        return price

    def pushed(self, roll: Roll) -> Move:
        """Return the same roll with a Willpower point spent on it."""
        return Move("pushed", say("Sure success"), roll.but(willpower=True))
