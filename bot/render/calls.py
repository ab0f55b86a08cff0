"""The one message that gathers everyone's answer to a call."""

from functools import partial

from discord import ButtonStyle, Embed

from bot.render import addresses
from bot.render.group_rolls import answer_lines
from bot.render.pages import first_that_fits, fits, pager
from bot.render.replies import Button, Reply, Screen
from bot.render.rolls import reroll_price
from bot.render.style import card, escape
from bot.render.words import offer_label
from bot.services.calls import Call
from bot.services.context import Context
from bot.store import characters
from bot.store.characters import Summary
from rules.model.audience import Whose
from rules.text.language import say

ANSWERS_PER_PAGE = 20
MOST_WITH_DICE = 8


async def call_board(
    context: Context, screen: Screen, prompt: int, call: Call, page: int = 0, showing: int = 0
) -> Reply:
    """Draw a page of a call, or the page with the answer of the character `showing`."""
    summaries = {
        summary.id: summary
        for summary in await characters.summaries(context.tx, context.chronicle.id)
    }
    all_pages = _pages(screen, call, [summaries[key] for key in call.answers if key in summaries])
    holding = (number for number, each in enumerate(all_pages) if summaries.get(showing) in each)
    page = next(holding, min(page, len(all_pages) - 1))
    ways = (True, False) if len(all_pages[page]) <= MOST_WITH_DICE else (False,)
    drawings = (_board_embed(screen, call, all_pages[page], dice=dice) for dice in ways)
    offers = {offer.choice: offer for answer in call.answers.values() for offer in answer.left}
    price = "".join(reroll_price(offers.values()))
    embed = first_that_fits((each.set_footer(text=price) for each in drawings), screen.plain_text)

    buttons = [Button(say("Roll"), addresses.CallAnswer(prompt), ButtonStyle.primary)]
    buttons += [
        Button(say("Roll + {extra:name}", extra=extra), addresses.CallAnswer(prompt, extra))
        for extra in call.extras
    ]
    offer_buttons = [
        Button(offer_label(offer), addresses.CallChoice(prompt, choice))
        for choice, offer in offers.items()
    ]
    pages = pager(partial(addresses.CallPage, prompt), page, page + 1 < len(all_pages))
    controls = [
        row
        for row in (buttons, offer_buttons[:3], offer_buttons[3:8], offer_buttons[8:13], *pages)
        if row
    ]
    return Reply([embed], controls=controls, shows=context.action_rolls())


def _board_embed(screen: Screen, call: Call, summaries: list[Summary], *, dice: bool) -> Embed:
    pool, versus = call.pool, ""
    if call.hidden:
        versus = say("Hidden difficulty")
    elif pool.difficulty:
        versus = say("Difficulty {difficulty}", difficulty=pool.difficulty)
    lines = [" · ".join(filter(None, (f"**{escape(pool.text)}**", versus, escape(pool.note))))]
    for summary in summaries:
        answer, whose = call.answers[summary.id], Whose(summary.player, npc=summary.player is None)
        lines += answer_lines(
            summary.name, whose, answer.result, screen.art, dice=dice, first=answer.first
        )
    return card(say("The Storyteller calls for a roll"), lines, "blood")


def _pages(screen: Screen, call: Call, summaries: list[Summary]) -> list[list[Summary]]:
    pages = [
        summaries[at : at + ANSWERS_PER_PAGE] for at in range(0, len(summaries), ANSWERS_PER_PAGE)
    ]
    return [part for page in pages for part in _split_to_fit(screen, call, page)] or [[]]


def _split_to_fit(screen: Screen, call: Call, page: list[Summary]) -> list[list[Summary]]:
    if len(page) == 1 or fits(_board_embed(screen, call, page, dice=False), screen.plain_text):
        return [page]
    middle = len(page) // 2
    return _split_to_fit(screen, call, page[:middle]) + _split_to_fit(screen, call, page[middle:])
