"""Moving the clock: turns, scenes, nights and sessions."""

from typing import NamedTuple

from bot.books import awards, rights, roster
from bot.books.books import Books
from bot.books.recap import recap_lines
from bot.store import characters, ledger
from rules.basics.language import phrase, say
from rules.basics.refusals import Forbidden, Mistake
from rules.core.actions import PassTime
from rules.core.character import Character
from rules.core.chronicle import Span
from rules.core.events import AnyEvent
from rules.table import clock

MOST_NAMED = 15

_RESERVED: dict[Span, str] = {
    "turn": phrase("Only a Storyteller can end the turn."),
    "scene": phrase("Only a Storyteller can end the scene."),
    "night": phrase("Only a Storyteller can end the night."),
    "session": phrase("Only a Storyteller can end the session."),
}


class NewTurn(NamedTuple):
    """Of a conflict."""

    present: list[Character]
    announcement: AnyEvent


async def end_turn(books: Books) -> NewTurn | None:
    present = await pass_time(books, "turn")
    if not books.scene().in_conflict:
        books.announce(
            "Next turn", "Everyone in this scene starts with nothing spent.", kind="clock"
        )
        return None
    turn = books.chronicle.conflicts[books.channel] + 1
    books.amend(conflicts=books.chronicle.conflicts | {books.channel: turn})
    return NewTurn(present, books.announce(f"Turn {turn}", kind="clock"))


async def end_scene(books: Books) -> None:
    await pass_time(books, "scene")
    ended = books.scene().in_conflict
    forget_conflicts(books, books.channel)
    books.announce(
        "Next scene",
        "The conflict is over." if ended else "",
        *_expired(books) or ["Nothing expires."],
        kind="clock",
    )


async def end_night(books: Books) -> None:
    await pass_time(books, "night")
    _begin_night(books, _expired(books))


async def session_is_idle(books: Books) -> bool:
    """Whether nothing has happened since the last one ended, so that ending it may be a slip."""
    rights.require_storyteller(books, say(_RESERVED["session"]))
    chronicle = books.chronicle
    return chronicle.session > 1 and await ledger.is_empty(
        books.tx, chronicle.id, chronicle.session
    )


async def end_session(books: Books, session: int, xp: int = 0) -> None:
    rights.require_storyteller(books, say(_RESERVED["session"]))
    chronicle = books.chronicle
    if session != chronicle.session:
        raise Mistake(say("Session {session} has ended already.", session=session))
    deeds = await ledger.deeds(books.tx, chronicle.id, session)
    seats = await characters.seats(books.tx, chronicle.id)
    counted_already = len(books.entries)
    await pass_time(books, "session")
    expired = _expired(books)
    for entry in books.entries[counted_already:]:  # Remorse, and checks that were owed
        if entry.character and entry.secret is None:
            for event in entry.events:
                deeds[entry.character].update(event.deeds)
    played = [character.name for character in await awards.who_played(books)]
    if xp:
        await awards.award_to_all(books, xp, f"Session {session}")
    names = {seat.id: seat.name for seat in seats if seat.player}
    books.announce(f"Session {session}: recap", *recap_lines(deeds, names, played), tone="great")
    _begin_night(books, expired)
    books.amend(session=chronicle.session + 1)


async def sleeper(books: Books, night: int) -> Character:
    """The actor's character, if they have yet to rise on this night and can."""
    character = await roster.find(books, None)
    if night != books.chronicle.night:
        raise Mistake(say("That night is over. `/wake` rises for this one."))
    try:
        clock.require_able(character)
    except Forbidden as helpless:  # everyone is asked to wake, so trying is no public act
        raise Mistake(helpless.reason, helpless.title) from None
    if character.woke_on >= night:
        raise Mistake(say("{name} is already awake.", name=character.name))
    return character


async def pass_time(books: Books, span: Span) -> list[Character]:
    """Everyone that it reaches, as they now are."""
    rights.require_storyteller(books, say(_RESERVED[span]))
    near = books.channel if span in ("turn", "scene") else 0
    reached = [each async for each in characters.each_in(books.tx, books.chronicle.id, near)]
    if span == "session":  # NPCs come last, so that what is told in private stays together
        reached.sort(key=lambda character: character.is_npc)
    everyone = []
    for character in reached:
        # In public, an NPC's Remorse would tell the table that it exists.
        hushed = span == "session" and character.is_npc
        everyone.append(books.act(character, PassTime(span=span), summed_up=True, hushed=hushed))
        await books.breathe()
    return everyone


def forget_conflicts(books: Books, *channels: int) -> None:
    running = books.chronicle.conflicts.items()
    books.amend(conflicts={channel: turn for channel, turn in running if channel not in channels})


def _expired(books: Books) -> list[str]:
    """A few lines on what the passing of time changed."""
    lines = [
        " · ".join([character.name, *(shift.text for shift in event.shifts)])
        for event, character, *_ in books.summed_up
        if event.shifts and character and not character.is_npc
    ]
    if len(lines) > MOST_NAMED:
        lines[MOST_NAMED:] = [
            say("And {count} more, each in their `/ledger`.", count=len(lines) - MOST_NAMED)
        ]
    return lines


def _begin_night(books: Books, expired: list[str]) -> None:
    night = books.chronicle.night + 1
    books.amend(night=night)
    books.announce(
        f"Night {night}",
        *expired,
        "Press Wake, or just act: your character wakes first.",
        tone="blood",
        kind="dawn",
    )
