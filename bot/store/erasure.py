"""Deleting what a user asks to have deleted, and what nobody needs any more."""

from bot.store import chronicles
from bot.store.database import Transaction

NO_USER, NOBODY = 0, "someone"  # in place of an id and a name


async def holdings(tx: Transaction, user: int) -> list[str]:
    """The names of a user's characters, in every server."""
    sql = "SELECT name FROM characters WHERE player = ? AND chronicle IS NOT NULL"
    return [name for (name,) in await tx.read(sql, user)]


def erase_user(tx: Transaction, user: int) -> None:
    """Their characters go, with their history. What they did to others stays, without them."""
    theirs = "(SELECT id FROM characters WHERE player = ?1)"
    once_theirs = "(SELECT character FROM ledger WHERE json_extract(after, '$.player') = ?1)"
    touched = "(SELECT character FROM ledger WHERE user = ?1)"
    for statement in (
        f"DELETE FROM ledger WHERE character IN {theirs}",
        "DELETE FROM ledger WHERE user = ?1 AND chronicle IS NULL",
        f"UPDATE characters SET data = json_set(data, '$.last_roll.secret', 0)"
        f" WHERE id IN {touched} AND json_extract(data, '$.last_roll.secret') = ?1",
        f"UPDATE ledger SET secret = 0 WHERE secret = ?1 AND (user = ?1 OR character IN {touched})",
        f"UPDATE ledger SET user = 0, who = '{NOBODY}' WHERE user = ?1",
        *(
            f"UPDATE ledger SET {side} = json_set({side}, '$.player', 0)"
            f" WHERE character IN {once_theirs} AND json_extract({side}, '$.player') = ?1"
            for side in ("before", "after")
        ),
        "DELETE FROM choices WHERE user = ?1",
        "DELETE FROM prompts WHERE user = ?1 OR EXISTS (SELECT 1 FROM characters"
        " WHERE player = ?1 AND instr(prompts.data, '\"character\":' || characters.id))",
        "DELETE FROM characters WHERE player = ?1",
    ):
        tx.execute(statement, user)
    tx.clears_cache = tx.erases = True


def erase_chronicle(tx: Transaction, chronicle: int) -> None:
    chronicles.delete(tx, chronicle)
    tx.erases = True


def sweep(tx: Transaction, *, prompts_before: int, loose_before: int) -> None:
    """Old prompts, answered ids, and traces of rolls outside any chronicle. Both bounds are ids."""
    tx.execute("DELETE FROM answered WHERE interaction < ?", loose_before)
    tx.execute("DELETE FROM prompts WHERE id < ?", prompts_before)
    tx.execute("DELETE FROM ledger WHERE chronicle IS NULL AND interaction < ?", loose_before)
    tx.execute(
        "DELETE FROM characters WHERE chronicle IS NULL"
        " AND coalesce(json_extract(data, '$.last_roll.id'), 0) < ?",
        loose_before,
    )
    tx.clears_cache = tx.erases = True
