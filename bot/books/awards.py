"""Experience for everyone who played."""

from bot.books import rights, roster
from bot.books.books import Books
from bot.store import ledger
from rules.basics.language import listed, say
from rules.core.actions import AwardXp
from rules.core.character import Character


async def who_played(books: Books) -> list[Character]:
    everyone = []
    for key in await ledger.played(books.tx, books.chronicle.id, books.chronicle.session):
        everyone.append(await roster.anyone(books, key))
        await books.breathe()
    return [each for each in everyone if not (each.is_npc or each.retired)]


def require_right_to_award(books: Books) -> None:
    rights.require_storyteller(books, say("Only a Storyteller can award XP."))


async def award_to_all(books: Books, amount: int, reason: str) -> None:
    require_right_to_award(books)
    earners = await who_played(books)
    action = AwardXp(amount=amount, reason=reason)
    for character in earners:
        books.act(character, action, summed_up=True)
        await books.breathe()
    if earners:
        names = listed((character.name for character in earners), most=30)
        books.announce(f"{amount} XP each", action.reason, f"For {names}.", tone="good")
    else:
        books.announce(
            "No XP awarded",
            "Nobody has rolled, spent or fed this session. `/xp award` can name a `character`.",
            private=True,
        )
