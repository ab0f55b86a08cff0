"""Showing something long a message at a time."""

from discord import Embed

from bot.replies import Button, Reply
from bot.table import Table
from bot.views.fitting import into_pages

LAST = 999


def paged(
    table: Table,
    embed: Embed,
    address: str,
    part: int,
    batch: int = 0,
    more_batches: bool = False,
    words: tuple[str, str] = ("Back", "More"),
) -> Reply:
    """One part of an embed, which may itself be one batch of a longer list.

    The buttons lead to `address:batch:part`.
    """
    parts = into_pages(embed, table.plain_text)
    part = min(part, len(parts) - 1)
    more_parts = part + 1 < len(parts)
    back = f"{address}:{batch}:{part - 1}" if part else f"{address}:{batch - 1}:{LAST}"
    more = f"{address}:{batch}:{part + 1}" if more_parts else f"{address}:{batch + 1}:0"
    buttons = [
        Button(words[0], back, disabled=not (part or batch)),
        Button(words[1], more, disabled=not (more_parts or more_batches)),
    ]
    alone = all(button.disabled for button in buttons)
    return Reply(parts[part], private=True, controls=[] if alone else [buttons])
