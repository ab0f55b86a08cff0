"""A conflict's board, which both the clock and `/conflict` show."""

from discord import ButtonStyle

from bot.replies import Button, Controls, Menu, Reply
from bot.table import Table
from bot.views.boards import conflict_embed
from bot.views.fitting import first_that_fits
from rules.core.character import Character
from rules.table import clock

MOST_IN_ORDER = 40


def forget_conflicts(table: Table, *channels: int) -> None:
    running = table.chronicle.conflicts.items()
    table.amend(conflicts={channel: turn for channel, turn in running if channel not in channels})


def conflict_board(table: Table, present: list[Character], *, replaces: bool = False) -> Reply:
    turn = table.chronicle.conflicts[table.channel]
    fighters = [character for character in present if clock.fights_in(character, table.channel)]
    next_turn = f"conflict-turn:{turn}:{table.chronicle.conflict_in(table.channel)}"
    buttons = [Button("Refresh", "conflict-show"), Button("Next turn", next_turn)]
    controls: Controls = [[Button("Join", "conflict-join", ButtonStyle.primary), *buttons]]
    if stances := table.edition.stances:
        controls = [Menu("Join", "conflict-join", list(stances.items())), buttons]
    order = table.edition.conflict_order
    drawings = (conflict_embed(turn, fighters, order, most) for most in range(MOST_IN_ORDER, 0, -1))
    embed = first_that_fits(drawings, table.plain_text)
    return Reply([embed], controls=controls, replaces=replaces)
