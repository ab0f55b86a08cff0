"""Deleting what a user asks to have deleted, and what nobody needs any more.

Each puts the data out of play in one small step, and leaves the bulk of it to the shredder.
"""

from bot.store.database import Transaction

NO_USER = 0  # in place of an id


async def holdings(tx: Transaction, user: int) -> list[str]:
    """The names of a user's characters, in every server."""
    sql = "SELECT name FROM characters WHERE player = ?"
    return [name for (name,) in await tx.read(sql, user)]


def erase_user(tx: Transaction, user: int) -> None:
    """Their characters go, with their history. What they did to others stays, without them."""
    for statement in (
        "INSERT INTO erasures (job, subject, last_entry) SELECT 'character', id, 0"
        " FROM characters WHERE player = ?1",
        "UPDATE characters SET data = json_set(data, '$.now.open_roll.secret', 0)"
        " WHERE id IN (SELECT character FROM ledger WHERE secret = ?1)"
        " AND json_extract(data, '$.now.open_roll.secret') = ?1",
        *(
            f"UPDATE ledger SET {side} = json_set({side}, '$.player', 0)"
            f" WHERE json_extract({side}, '$.player') = ?1"
            for side in ("before", "after")
        ),
        "DELETE FROM choices WHERE user = ?1",
        "DELETE FROM loose_rolls WHERE user = ?1",
        "DELETE FROM prompts WHERE user = ?1 OR EXISTS (SELECT 1 FROM characters"
        " WHERE player = ?1 AND instr(prompts.data, '\"character\":' || characters.id))",
        "DELETE FROM records WHERE user = ?1",
        *(
            f"DELETE FROM records WHERE {side} IN (SELECT id FROM characters WHERE player = ?1)"
            for side in ("character", "other")
        ),
        "DELETE FROM characters WHERE player = ?1",
    ):
        tx.execute(statement, user)
    tx.erase("user", user)
    tx.erase("rebuild", 0)


def erase_chronicle(tx: Transaction, chronicle: int) -> None:
    for table in ("links", "characters", "choices", "prompts", "records"):
        tx.execute(f"DELETE FROM {table} WHERE chronicle = ?", chronicle)
    tx.erase("chronicle", chronicle)
    tx.erase("rebuild", 0)


def sweep(tx: Transaction, *, prompts_before: int, loose_before: int) -> None:
    """Old prompts, answered ids, and traces of rolls outside any chronicle. Both bounds are ids."""
    tx.erase("old prompts", prompts_before)
    tx.erase("old rolls", loose_before)
