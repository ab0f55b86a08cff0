"""Bringing in what was read from a file or a paste: one character, or a whole server's."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import Any, NamedTuple, Self, TypeVar

from pydantic_core import to_json

from bot.services import characters, rights, roster
from bot.services.characters import Arrival
from bot.services.context import Context
from bot.store import characters as stored
from bot.store import prompts
from rules.editions import EDITIONS, AnyCharacter
from rules.model.base import Model
from rules.model.character import Character
from rules.model.events import Change, Fact
from rules.resolve import dry_run
from rules.shared.characters import Restore, check_name
from rules.shared.imports import (
    Import,
    ServerExport,
    SheetQuestion,
    has_ratings,
    losses,
    without_assumed,
)
from rules.text.common_refusals import BUTTON_USED, NOT_YOUR_BUTTON, STORYTELLER_IMPORTS_A_SERVER
from rules.text.language import say
from rules.text.refusals import Mistake
from rules.text.tidying import tidy
from rules.text.typed import fold

T = TypeVar("T")

AT_A_TIME = 10  # characters of a server's import, before the commands that are waiting go first


class Updated(NamedTuple):
    """A character after a second import."""

    character: Character
    action: Import


class ImportQuestion(NamedTuple):
    """A second import that waits for a yes, because it would take something from the sheet."""

    character: Character
    losses: tuple[Change, ...]
    prompt: int


class ImportReport(Model):
    """What the reply to an import says and asks. It is stored for as long as it has a menu."""

    character: int
    source: str
    remarks: tuple[Fact, ...] = ()
    questions: tuple[SheetQuestion, ...] = ()
    awaits_trackers: bool = False
    offers_play: bool = False


class Paste(Model):
    """An import's form that is open or was refused, stored so that nothing is pasted twice."""

    user: int
    recipient: int | None  # the player, or None for an NPC
    character: int = 0  # to update
    name: str = ""
    texts: tuple[str, str] = ("", "")


class _StoredImport(Model):
    """An import that waits for a button."""

    read: AnyCharacter  # kept apart from the action, which would lose its edition's fields
    action: dict[str, Any]

    @classmethod
    def of(cls, action: Import, **more: object) -> Self:
        fields = action.model_dump(mode="json", exclude={"character"})
        return cls.model_validate({"read": action.character, "action": fields, **more})

    @property
    def restored(self) -> Import:
        return Import(character=self.read, **self.action)


class _WaitingImport(_StoredImport):
    character: int
    shown: str  # the losses that the question listed, as JSON


class _WaitingCharacter(_StoredImport):
    recipient: int


class _WaitingServer(Model):
    characters: tuple[_WaitingCharacter, ...]


async def bring_in(
    context: Context, action: Import, name: str, player: int | None, updating: int = 0
) -> Arrival | Updated | ImportQuestion:
    """Update the character with the id `updating` or the player's namesake, or else make one."""
    _require_edition(context, action)
    name = tidy(name) or action.character.name
    summaries = await roster.playable(context, retired=None)
    namesakes = (s.name for s in summaries if s.player == player and fold(s.name) == fold(name))
    if updating:
        return await _update(context, await roster.by_id(context, updating), action)
    if namesake := next(namesakes, None):
        return await _update(context, await roster.find(context, namesake, retired=None), action)
    if not name:
        raise Mistake(say("I found no name on that sheet. Give the character a `name`."))
    _require_allowed_sheet(action.character, player)
    return await characters.add_character(context, name, player, action.but(new=True))


async def confirm(context: Context, prompt: int) -> Updated | ImportQuestion:
    """Make the import that was asked about, or ask again if it would now lose something else."""
    waiting = await prompts.get(context.tx, context.chronicle.id, prompt, _WaitingImport)
    character = await roster.by_id(context, waiting.character)
    prompts.delete(context.tx, context.chronicle.id, prompt)
    return await _update(context, character, waiting.restored, agreed=waiting.shown)


def report_on(context: Context, result: Arrival | Updated, action: Import) -> ImportReport:
    """Return what the player is told and asked about an import, and store it for its menus."""
    is_new = isinstance(result, Arrival)
    report = ImportReport(
        character=result.character.id,
        source=action.source,
        remarks=action.remarks if is_new else action.remarks_on_update,
        questions=action.questions if is_new else action.still_open(result.character),
        awaits_trackers=is_new and action.awaits_trackers,
        offers_play=isinstance(result, Arrival) and not result.is_played,
    )
    if report.questions:
        save(context, report)
    return report


def save(context: Context, content: Model) -> int:
    """Store what a button or a form will need, and return the key to find it by."""
    prompts.save(context.tx, context.chronicle.id, context.command_id, context.actor.id, content)
    return context.command_id


async def answer(
    context: Context, prompt: int, about: str, choice: str
) -> tuple[Character, ImportReport]:
    """Make the edit that an answer stands for, and return the report without that question."""
    report = await prompts.get(context.tx, context.chronicle.id, prompt, ImportReport)
    character = await roster.by_id(context, report.character)
    answers = {
        str(place): each
        for question in report.questions
        if question.about == about
        for place, each in enumerate(question.answers)
    }
    if choice not in answers:
        raise Mistake(say(BUTTON_USED))
    character = context.act(character, answers[choice].edit).character
    report = report.but(
        questions=[each for each in report.questions if each.about != about],
        remarks=without_assumed(report.remarks, [about]),
    )
    if report.questions:
        prompts.save(context.tx, context.chronicle.id, prompt, context.actor.id, report)
    else:
        prompts.delete(context.tx, context.chronicle.id, prompt)
    return character, report


async def load_paste(context: Context, prompt: int) -> Paste:
    paste = await prompts.get(context.tx, context.chronicle.id, prompt, Paste)
    if paste.user != context.actor.id:
        raise Mistake(say(NOT_YOUR_BUTTON))
    return paste


async def first_unfinished(context: Context) -> Character:
    """Return the actor's first vampire who has no clan or no generation."""
    for summary in await roster.playable(context, retired=False):
        if summary.player == context.actor.id:
            character = await roster.by_id(context, summary.id)
            if character.is_vampire and not (character.sheet.clan and character.sheet.generation):
                return character
    raise Mistake(
        say(
            "You have no vampire whose clan or generation is missing. `/sheet` shows your "
            "character."
        )
    )


async def preview_server(context: Context, export: ServerExport) -> ServerExport:
    """Return the characters whose names are free, and store them for `import_server`."""
    require_may_import_server(context)
    ready, refused = [], list(export.refused)
    waiting = []
    taken = {fold(each.name) for each in await stored.summaries(context.tx, context.chronicle.id)}
    async for player, action in _taking_turns(context, export.characters):
        _require_edition(context, action)
        name = action.character.name
        try:
            if fold(check_name(name)) in taken:
                raise Mistake(say("That name is taken in this chronicle."))
        except Mistake as mistake:
            refused.append((name, mistake.reason))
            continue
        taken.add(fold(name))
        ready.append((player, action))
        waiting.append(_WaitingCharacter.of(action.but(questions=()), recipient=player))
    if waiting:
        save(context, _WaitingServer(characters=tuple(waiting)))
    return ServerExport(ready, refused)


async def import_server(context: Context, prompt: int) -> ServerExport:
    """Give each character of a preview to its player, and return who came in and who did not."""
    require_may_import_server(context)
    waiting = await prompts.get(context.tx, context.chronicle.id, prompt, _WaitingServer)
    prompts.delete(context.tx, context.chronicle.id, prompt)
    done = ServerExport([], [])
    key = context.command_id
    async for each in _taking_turns(context, waiting.characters):
        action, name = each.restored.but(new=True), each.read.name
        try:
            (blank,) = await characters.blanks(context, [name], each.recipient, first_id=key)
            playing = await roster.newest(context, each.recipient, blank.id)
            context.act(blank, action, summed_up=True)
        except Mistake as mistake:
            done.refused.append((name, mistake.reason))
            continue
        if playing and (playing.is_vampire or not each.read.is_vampire):
            roster.pin_as_current(context, playing)
        key = blank.id + 1
        done.characters.append((each.recipient, action))
    return done


def require_may_import_server(context: Context) -> None:
    rights.require_storyteller(context, say(STORYTELLER_IMPORTS_A_SERVER))


async def _taking_turns(context: Context, things: Iterable[T]) -> AsyncIterator[T]:
    """Yield each thing, and every so often let the commands that are waiting go first."""
    for count, thing in enumerate(things, 1):
        if count % AT_A_TIME == 0:
            await context.unlocked(lambda: asyncio.sleep(0))
        yield thing


async def _update(
    context: Context, character: Character, action: Import, agreed: str = ""
) -> Updated | ImportQuestion:
    _require_allowed_sheet(action.character, character.player)
    if character.retired:  # as after undoing its first import
        await roster.require_room(context, character.but(retired=False))
    lost = losses(character, dry_run(action, character.but(retired=False), context.scene()))
    # Before play, what a bot's display replaces is only what was assumed while it was awaited.
    has_both = has_ratings(character) and action.character.sheet.traits
    completes = action.current and not (has_both or character.standing.has_played)
    if lost and not completes and (shown := to_json(lost).decode()) != agreed:
        waiting = _WaitingImport.of(action, character=character.id, shown=shown)
        return ImportQuestion(character, lost, save(context, waiting))
    if character.retired:
        character = context.act(character, Restore()).character
    return Updated(context.act(character, action).character, action)


def _require_edition(context: Context, action: Import) -> None:
    if (theirs := EDITIONS[action.character.edition]) is not context.edition:
        raise Mistake(
            say(
                "That is a {theirs} character, and this chronicle plays {ours}. Upload it in a "
                "{theirs} chronicle's channel.",
                theirs=theirs.title,
                ours=context.edition.title,
            )
        )


def _require_allowed_sheet(sheet: Character, player: int | None) -> None:
    """Refuse a player a sheet that only an NPC may have, such as one with standard pools."""
    sheet.but(player=None).made_legal()
    try:
        sheet.but(player=player).made_legal()
    except Mistake as mistake:
        raise Mistake(mistake.reason, say("A Storyteller can use `/npc import` instead.")) from None
