"""Settling open attacks and contests before something ends them, so that rolled dice stand."""

from collections.abc import AsyncIterator, Collection

from bot.services import fights, rights, roster, wounds
from bot.services.context import Context
from bot.services.fights import Board
from bot.store.ledger import Entry
from rules.model.character import Character
from rules.model.chronicle import Unsettled
from rules.model.events import Switch
from rules.resolve import dry_run
from rules.shared.characters import Retire
from rules.shared.fights import next_step, undecided
from rules.text.language import phrase, say
from rules.text.refusals import Mistake


async def before_the_turn_ends(context: Context) -> None:
    """Play out what has been answered in this channel. An unanswered attack waits on."""
    listed = [each for each in context.chronicle.unsettled if each.channel == context.channel]
    async for there, board in _boards(context, listed):
        if not _only_awaits_answers(context, board):
            await fights.keep_all(there, board.prompt, board.fight)


async def before_scenes_end(context: Context, *channels: int) -> None:
    """Play out what has been answered in these channels, where a scene or a conflict is ending.

    A conflict's unanswered attacks lapse. Any other lasts the night.
    """
    listed = [each for each in context.chronicle.unsettled if each.channel in channels]
    async for there, board in _boards(context, listed):
        board = await fights.keep_all(there, board.prompt, board.fight)
        if board.fight.conflict:
            await _cut_short(there, board)
        fights.unlist(there, board.prompt)


async def outside_conflicts(context: Context) -> None:
    """Play out the boards outside conflicts, before the night or the session ends."""
    listed = [each for each in context.chronicle.unsettled if not each.in_conflict]
    async for there, board in _boards(context, listed):
        board = await fights.keep_all(there, board.prompt, board.fight)
        if context.chronicle.dawn_ends_scenes:
            await _cut_short(there, board)


async def after_any_command(context: Context) -> None:
    """Bring up to date each unsettled board whose characters this command has openly touched.

    Acting again closes a character's last roll, so a blow that waited for their Keep lands. So does
    one that waits on whoever began a night of their own, unless another player may still reroll.
    No new exchange is rolled, since that would close the roll that the command has just made.
    """
    if context.here is None:
        return
    entries = [entry for entry in context.entries if entry.secret is None]
    touched = {entry.character for entry in entries}
    changed = context.woken | {entry.character for entry in entries if _changes_a_condition(entry)}
    async for there, board in _boards(context, _naming(context, touched)):
        fight = board.fight
        if _only_awaits_answers(context, board) and changed.isdisjoint(fight.characters):
            continue  # its board is as it was, and an edit for each would flood the channel
        is_woken = any(side.character in context.woken for side in fight.waiting_sides)
        if is_woken and fight.conflict is None and not _others_deciding(context, board):
            board = await _cut_short(there, board)
        else:
            board = await fights.play_on(there, board.prompt, fight, may_roll=False)
        if fight.message:  # it is redrawn, so its wounds need no embeds under this command
            there.on_boards += wounds.events_shown(board.fight)


async def before_retiring(context: Context, character: Character) -> Character:
    """Land the blows that wait on a character who is retiring. Return them as they then are."""
    dry_run(Retire(), character, context.scene())
    theirs = [
        (there, board)
        async for there, board in _boards(context, _naming(context, {character.id}))
        if any(side.character == character.id for side in board.fight.waiting_sides)
    ]
    _require_nobody([each for _, board in theirs for each in _others_deciding(context, board)])
    for there, board in theirs:
        await _cut_short(there, board)
    return await roster.anyone(context, character.id)


async def before_deleting(context: Context, keys: set[int]) -> list[tuple[Context, Board]]:
    """Land the blows on every unsettled board that names one of these characters.

    Return those boards for a last drawing, since they are deleted with the characters.
    """
    closed = [
        (there, await _cut_short(there, board))
        async for there, board in _boards(context, _naming(context, keys))
    ]
    context.redrawn.clear()
    return closed


async def require_nobody_deciding(context: Context, present: Collection[Character]) -> None:
    """Refuse a player who would end a scene in which someone else may still reroll."""
    deciding = [each for each in present if _owes_in_public(context, each)]
    listed = [each for each in context.chronicle.unsettled if each.channel == context.channel]
    async for _, board in _boards(context, listed):
        deciding += _others_deciding(context, board)
    _require_nobody(deciding)


def _only_awaits_answers(context: Context, board: Board) -> bool:
    """Say whether no dice have fallen on a board, and nothing can happen until it is answered."""
    _, fight, fighters = board
    return not (fight.latest_rolls() or next_step(context.edition, fight, fighters))


def _changes_a_condition(entry: Entry) -> bool:
    """Say whether an entry began or ended a condition, such as one that leaves someone helpless."""
    return any(isinstance(change, Switch) for event in entry.events for change in event.changes)


def _require_nobody(deciding: list[Character]) -> None:
    if deciding:
        reason = phrase("{name} has yet to reroll or keep. Wait for that, or ask a Storyteller.")
        raise Mistake(say(reason, name=deciding[0].name))


def _owes_in_public(context: Context, character: Character) -> bool:
    is_owed = any(debt.secret is None for debt in character.debts())
    return is_owed and not rights.may_play(context, character.player)


def _others_deciding(context: Context, board: Board) -> list[Character]:
    """Return those whom a board waits for to reroll or keep, and whom the actor does not play."""
    _, fight, fighters = board
    return [
        character
        for exchange in fight.exchanges
        if exchange.awaits_keep
        for character in undecided(context.edition, fight, exchange, fighters)
        if not rights.may_play(context, character.player)
    ]


def _naming(context: Context, keys: Collection[int | None]) -> list[Unsettled]:
    listed = context.chronicle.unsettled
    return [each for each in listed if any(key in keys for key in each.characters)]


async def _boards(
    context: Context, listed: Collection[Unsettled]
) -> AsyncIterator[tuple[Context, Board]]:
    """Yield each listed board, with a context that reports in its channel."""
    for each in listed:
        there = context.reporting_in(each.channel)
        try:
            board = await fights.board_of(there, each.prompt, await fights.load(there, each.prompt))
        except Mistake:  # it has been erased
            fights.unlist(there, each.prompt)
        else:
            yield there, board


async def _cut_short(context: Context, board: Board) -> Board:
    """Land what has been rolled for, and let the rest lapse."""
    return await fights.keep_all(context, board.prompt, board.fight.without_unrolled())
