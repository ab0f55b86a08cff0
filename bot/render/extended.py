"""The one message that keeps an extended test's total."""

from functools import partial

from discord import ButtonStyle

from bot.render.addresses import Address
from bot.render.group_rolls import answer_lines
from bot.render.replies import Button, Reply, Screen
from bot.render.rolls import SURGE_CHECK_WAITS, after_a_win, offer_row, reroll_price
from bot.render.style import card, escape
from bot.services import extended, roster
from bot.services.context import Context
from bot.services.extended import Extended
from bot.store import characters
from rules.model.audience import Whose
from rules.model.character import Character
from rules.model.hunting import wins
from rules.shared.extended import gain_of
from rules.text.language import say, say_count


class RollAgain(Address, name="goal-roll"):
    test: int
    rolls: int
    extra: str = ""


class Assist(Address, name="goal-assist"):
    test: int


class ExtendedChoice(Address, name="goal-again"):
    test: int
    rolls: int
    choice: str


async def extended_board(context: Context, screen: Screen, test: Extended) -> Reply:
    progress, last, secret = test.progress, test.progress.last, test.first.secret
    leader = await roster.anyone(context, test.character)
    roller = await roster.anyone(context, last.character)
    whose = Whose() if secret else roller.whose()  # a secret test's message is private
    lines = [escape(test.task.note), _gain_line(test)]
    if progress.is_wiped_out and progress.banked:
        lines.append(say("All progress is lost."))
    won = wins(last.result)
    result = last.outcome(won=won)
    lines += answer_lines(roller.name, whose, result, screen.art, dice=True, first=last.first)
    if names := await _helpers(context, test, leader):
        lines.append(escape(say("Helpers, who each add a die: {names}", names=", ".join(names))))
    left = [each for each in last.offers(roller) if not each.needs_win or won in each.needs_win]
    left = after_a_win(left) if progress.is_done else left
    lines += reroll_price(left)
    if any(offer.choice == "keep" for offer in last.offers(roller)):
        lines.append(say(SURGE_CHECK_WAITS))

    title = say("Extended test: {total} of {goal}", total=progress.total, goal=progress.goal)
    if progress.is_done:
        title = say("Goal reached: {total} of {goal}", total=progress.total, goal=progress.goal)
    embed = card(title, lines, "good" if progress.is_done else "plain").set_author(name=leader.name)
    if secret:
        embed.set_footer(text=say("Secret"))

    address = partial(ExtendedChoice, test.id, progress.rolls)
    offers = offer_row(left, address, npc=roller.is_npc and not secret)
    controls = offers if progress.is_done else [_next_steps(context, test, leader), *offers]
    return Reply([embed], secret, controls, alone=True, shows=context.action_rolls())


def _gain_line(test: Extended) -> str:
    progress = test.progress
    gain = gain_of(progress.last.result)
    if progress.last.result and progress.last.result.margin is not None:
        return say("Attempt {number} adds its margin of {gain}.", number=progress.rolls, gain=gain)
    return say_count(
        "Attempt {number} adds {count} success.",
        "Attempt {number} adds {count} successes.",
        gain,
        number=progress.rolls,
    )


async def _helpers(context: Context, test: Extended, leader: Character) -> list[str]:
    helpers = test.helping(leader)
    summaries = await characters.summaries(context.tx, context.chronicle.id) if helpers else ()
    return [summary.name for summary in summaries if summary.id in helpers]


def _next_steps(context: Context, test: Extended, leader: Character) -> list[Button]:
    again = partial(RollAgain, test.id, test.progress.rolls)
    buttons = [Button(say("Roll again"), again(), ButtonStyle.primary)]
    buttons += [
        Button(say("Roll + {extra:name}", extra=extra), again(extra))
        for extra in extended.extras(context, test, leader)
    ]
    return buttons if test.first.secret else [*buttons, Button(say("Assist"), Assist(test.id))]
