"""The buttons under a session's recap, and the menu of Ambitions that one of them opens."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.render.addresses import Address
from bot.render.pages import pager
from bot.render.replies import Button, Controls, Menu, Reply, aside
from rules.model.character import Character
from rules.model.chronicle import Chronicle
from rules.text.language import labelled, say

AMBITIONS_PER_PAGE = 10
AMBITION_SHOWN = 100  # characters of each, so that a page fits one plain message


class NextNight(Address, name="next-night"):
    night: int  # the one that it ends


class Ambitions(Address, name="ambitions"):
    session: int
    page: int = 0


def recap_buttons(chronicle: Chronicle, session: int) -> Controls:
    """Return the buttons for the recap of a session. A personal clock has no night to end."""
    buttons = []
    if chronicle.calendar.nights != "personal":
        buttons.append(Button(say("Next night"), NextNight(chronicle.night), ButtonStyle.primary))
    if chronicle.edition == "v5":
        buttons.append(Button(say("Ambitions…"), Ambitions(session)))
    return [buttons] if buttons else ()


def ambitions_menu(
    healable: Sequence[Character], session: int, page: int, *, picked: bool
) -> Reply:
    """Ask a Storyteller, in private, whose Ambition has earned its Willpower."""
    if picked and not healable:
        return aside(
            say("Ambitions"), say("Each character you picked has healed 1 Aggravated Willpower.")
        )
    if not healable:
        return aside(
            say("Ambitions"),
            say(
                "No further Ambitions can be rewarded. Each heals 1 Aggravated Willpower, once a "
                "session."
            ),
        )
    page = min(page, (len(healable) - 1) // AMBITIONS_PER_PAGE)
    start, end = page * AMBITIONS_PER_PAGE, (page + 1) * AMBITIONS_PER_PAGE
    shown = healable[start:end]
    reply = aside(
        say("Ambitions"),
        say(
            "These characters have Aggravated Willpower damage. Pick any who worked toward an "
            "Ambition, even one that is not on their sheet. Each heals 1."
        ),
        *(
            labelled(
                each.name, each.story.ambition[:AMBITION_SHOWN] or say("no Ambition on the sheet")
            )
            for each in shown
        ),
    )
    options = [(str(each.id), each.name) for each in shown]
    reply.controls = [
        Menu(
            say("Who worked toward their Ambition?"),
            Ambitions(session, page),
            options,
            len(options),
        ),
        *pager(partial(Ambitions, session), page, end < len(healable)),
    ]
    return reply
