"""Totals from the ledger, for statistics and for a session's end.

Each takes the way to read as its first argument: `read_apart` outside the lock for a whole
chronicle, or the transaction's own `read` for a few characters.
"""

import asyncio
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from pydantic_core import to_json

from bot.store.rows import read_counts
from bot.store.transactions import Read
from rules.model.events import Audience
from rules.shared.recap import Count, tally

Deeds = dict[int, Counter[str]]  # by character

_NOT_UNDONE = "id NOT IN (SELECT undoes FROM ledger WHERE undoes NOT NULL)"
_OF_XP = """ledger INDEXED BY ledger_of_xp WHERE instr(events, '"id":"xp_')"""


class Scope(NamedTuple):
    """Which of a chronicle's entries to count."""

    chronicle: int
    characters: Collection[int] | None = None  # None for all of them
    session: int | None = None
    since: int = 0

    def sql(self) -> str:
        """Return the condition. It holds nothing but whole numbers."""
        conditions = [f"at >= {self.since:d}"]
        if self.characters is None:
            conditions.append(f"chronicle = {self.chronicle:d} AND character NOT NULL")
        else:
            conditions.append(f"character IN ({_sql_list(self.characters)})")
        if self.session is not None:
            conditions.append(f"session = {self.session:d}")
        return " AND ".join(conditions)


class Sight(NamedTuple):
    """Which channels' entries some readers may be told of."""

    here: int
    hidden: Sequence[int]

    def sql(self) -> str:
        """Return the condition. A private thread is in sight only from inside it."""
        is_open = (
            f"place IS NOT channel AND coalesce(place, channel) NOT IN ({_sql_list(self.hidden)})"
        )
        return f"(channel = {self.here:d} OR ({is_open}))"


async def deeds(
    read: Read, scope: Scope, sight: Sight | None, audiences: Collection[Audience]
) -> Deeds:
    """Count what each character did, leaving out the secret, the undone and the out of sight.

    Only the events for one of `audiences` count.
    """

    @cache  # a year of entries has only a few dozen different texts
    def visible(text: str) -> list[Count]:
        return [count for count in read_counts(text) if count.audience in audiences]

    rows = await read(
        f"SELECT character, interaction, follows, counts FROM ledger WHERE {scope.sql()}"
        f" AND counts NOT NULL AND secret IS NULL AND {_NOT_UNDONE}"
        f" AND {sight.sql() if sight else 'TRUE'} ORDER BY session, id"
    )
    entries = ((key, moment, follows, visible(text)) for key, moment, follows, text in rows)
    return await asyncio.to_thread(tally, entries)


async def played(read: Read, scope: Scope) -> set[int]:
    """Return the players' characters who rolled, spent, fed, wrote or were wounded."""
    return await _with_an_entry(read, scope, "acted")


async def active(read: Read, scope: Scope) -> set[int]:
    """Return the characters whose own player did anything with them that is not a secret."""
    return await _with_an_entry(read, scope, "kind != 'clock' AND secret IS NULL AND user = player")


async def xp_awarded(read: Read, scope: Scope) -> dict[int, int]:
    """Return what each character was awarded, less what was taken back or undone.

    A claim counts in the session when it was made, however late it was approved.
    """
    where = f"chronicle = ? AND kind = 'change' AND {scope._replace(session=None).sql()}"
    if scope.session is not None:
        counts_in = "coalesce(json_extract(events, '$[0][1].values.claimed_in'), session)"
        where += f" AND session >= {scope.session:d} AND {counts_in} = {scope.session:d}"
    earned = "json_extract({}, '$.state.xp_earned')"
    rows = await read(
        f"SELECT character, total({earned.format('after')} - {earned.format('before')})"
        f" FROM {_OF_XP} AND {where} AND {_NOT_UNDONE}"
        " AND json_extract(events, '$[0][1].id') IN ('xp_awarded', 'xp_taken_back') GROUP BY 1",
        scope.chronicle,
    )
    return {character: int(xp) for character, xp in rows}


async def xp_spent(read: Read, chronicle: int, character: int) -> int:
    """Return what a character's purchases have cost, less those that were undone."""
    ((xp,),) = await read(
        f"SELECT total(json_extract(events, '$[0][1].values.xp')) FROM {_OF_XP}"
        " AND chronicle = ? AND character = ?"
        f" AND json_extract(events, '$[0][1].id') = 'xp_spent' AND {_NOT_UNDONE}",
        chronicle,
        character,
    )
    return int(xp)


async def last_active(read: Read, characters: list[int]) -> dict[int, int]:
    """Return when each character's own player last did anything with them, if they ever have."""
    rows = await read(
        "SELECT id, (SELECT at FROM ledger INDEXED BY ledger_by_character"
        " WHERE character = characters.id AND user = characters.player AND kind != 'clock'"
        " ORDER BY id DESC LIMIT 1) FROM characters WHERE id IN (SELECT value FROM json_each(?))",
        to_json(characters).decode(),
    )
    return {character: at for character, at in rows if at}


async def last_names(read: Read, chronicle: int, users: Collection[int]) -> dict[int, str]:
    """Return the display name that each user last acted under in a chronicle, if they have."""
    rows = await read(
        "SELECT value, (SELECT who FROM ledger INDEXED BY ledger_by_user"
        " WHERE user = value AND chronicle = ? ORDER BY id DESC LIMIT 1) FROM json_each(?)",
        chronicle,
        to_json(users).decode(),
    )
    return {user: name for user, name in rows if name}


async def _with_an_entry(read: Read, scope: Scope, condition: str) -> set[int]:
    """Return the players' characters who have such an entry, reading each only up to the first."""
    entries = f"FROM ledger WHERE {scope.sql()}"
    rows = await read(
        "SELECT id FROM characters WHERE chronicle = ? AND player NOT NULL AND EXISTS ("
        f"SELECT 1 FROM ledger INDEXED BY ledger_by_character WHERE {scope.sql()}"
        f" AND character = characters.id AND id >= (SELECT min(id) {entries}) AND {condition})",
        scope.chronicle,
    )
    return {character for (character,) in rows}


def _sql_list(ids: Collection[int]) -> str:
    return ", ".join(f"{each:d}" for each in ids)
