"""Experience for everyone who played."""

from bot.books import rights, roster
from bot.books.books import Books
from bot.books.recap import at_most
from bot.store.tables import ledger
from rules.basics.language import say
from rules.core.character import Character
from rules.core.events import Audience, fact
from rules.sheet.experience import AwardXp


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
    if not earners:
        books.announce("no_xp_awarded", fact("nobody_has_played"), audience=Audience.OWNER)
        return
    why = [fact("line", text=action.reason)] if action.reason else []
    names = at_most(30, [character.name for character in earners])
    books.announce("xp_for_each", *why, fact("xp_earners", names=names), xp=amount)
