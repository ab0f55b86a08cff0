"""The form that takes a pasted sheet, and the replies to an import."""

from collections.abc import Sequence

from discord import ButtonStyle, Embed

from bot.render import addresses, characters
from bot.render.replies import Blank, Button, Form, Menu, Reply, Screen, aside
from bot.render.sheet import add_audit
from bot.render.style import card, chunks, escape
from bot.render.trackers import change_line
from bot.render.words import worded
from bot.services.context import Context
from bot.services.imports import ImportQuestion, ImportReport, Paste
from rules.model.character import Character
from rules.shared.approval import needs_approval, not_approved_error
from rules.shared.imports import ServerExport, has_ratings
from rules.text import limits
from rules.text.language import labelled, say, say_count
from rules.text.refusals import Refusal

MOST_MENUS = 4  # a message has five rows, and one is for buttons
MOST_LISTED = 40
ROOM_FOR_OWNERS = 1900  # characters, of the 2,000 in a message


class ImportAnyway(addresses.Address, name="import-anyway"):
    prompt: int


class ImportAnswer(addresses.Address, name="import-answer"):
    prompt: int
    about: str


class PasteSend(addresses.Address, name="paste-send"):
    prompt: int


class PasteFix(addresses.Address, name="paste-fix"):
    prompt: int


class PasteMore(addresses.Address, name="paste-more"):
    character: int


class ImportServer(addresses.Address, name="import-server"):
    prompt: int


class FinishSheet(addresses.Address, name="finish-sheet"):
    pass


def paste_form(paste: Paste, prompt: int) -> Form:
    first, second = paste.texts
    most = limits.SHEET_TEXT_LENGTH
    hint = say("A stat block, your notes, or /traits list copied from Inconnu or Botch")
    more = say("A second message, such as Inconnu's or Botch's /character display")
    blanks = [
        Blank("text", say("Sheet"), first, hint, most, long=True, required=True),
        Blank("more", say("More of the sheet"), second, more, most, long=True),
    ]
    if not paste.character:
        hint = say("Only if the text has none, or you want another")
        blanks.append(Blank("name", say("Name"), paste.name, hint, limits.NAME_LENGTH))
    return Form(say("Paste a sheet"), PasteSend(prompt), blanks)


def paste_refused(refusal: Refusal, prompt: int) -> Reply:
    reply = aside(refusal.title, refusal.reason, tone="bad")
    reply.controls = [[Button(say("Fix it"), PasteFix(prompt), ButtonStyle.primary)]]
    return reply


def imported(
    context: Context,
    screen: Screen,
    character: Character,
    report: ImportReport,
    prompt: int,
    *,
    next_steps: Sequence[str] = (),
    changes: Sequence[Embed] = (),
) -> Reply:
    """Show what was left out, assumed or is still needed, and then the menus or else the sheet.

    On a phone, a sheet would push the questions two screens away from their menus.
    `changes` are those of a second import, which already hold its remarks.
    """
    lines = [] if changes else [worded(each) for each in report.remarks]
    lines = [*map(escape, lines), *_still_needed(character, report), *next_steps]
    title = say("Imported from {source}", source=report.source)
    summary = card(say("Check the sheet") if changes else title, lines, "good")
    if not (report.questions or report.awaits_trackers):  # until then it would name the same gaps
        add_audit(summary, character, context.chronicle)
    lead = [summary] if lines or summary.fields or not changes else []
    reply = Reply(private=True)
    if not report.questions:
        reply = characters.own_sheet_page(context, screen, character, 0)
    reply.embeds[:0] = [*changes, *lead]
    menus = [
        Menu(
            worded(question.asks),
            ImportAnswer(prompt, question.about),
            [(str(place), worded(each.label)) for place, each in enumerate(question.answers)],
        )
        for question in report.questions[:MOST_MENUS]
    ]
    buttons = [characters.edit_button(character)]
    if report.awaits_trackers or not has_ratings(character):
        buttons.insert(0, Button(say("Paste more"), PasteMore(character.id), ButtonStyle.primary))
    if report.offers_play:
        buttons.append(Button(say("Play"), addresses.Use(character.id)))
    reply.controls = [*reply.controls, *menus, buttons]
    reply.shows = [each.event for each in context.private_news()]
    return reply


def after_answer(context: Context, character: Character) -> list[str]:
    """Return what to do next, under a reply that a menu has redrawn."""
    if needs_approval(context.chronicle, character):
        return [escape(not_approved_error(character).reason)]
    return [say("Press **Edit** to fill in or correct the sheet.")]


def import_question(question: ImportQuestion) -> Reply:
    """Show what a second import would take away, with a button to go ahead."""
    character = question.character
    lines = [
        escape(
            say("This import would lower or remove these on {name}'s sheet:", name=character.name)
        ),
        *(change_line(change, compact=True) for change in question.losses),
    ]
    if character.state.xp_spent:
        lines.append(say("XP that was spent stays spent."))
    lines.append(say("Nothing has changed yet."))
    button = Button(say("Import anyway"), ImportAnyway(question.prompt), ButtonStyle.danger)
    return Reply([card(say("Import it anyway?"), lines, "bad")], private=True, controls=[[button]])


def server_preview(export: ServerExport, prompt: int) -> Reply:
    """List who would get which character, with a button to go ahead."""
    count = len(export.characters)
    owners = [
        labelled(escape(action.character.name), f"<@{player}>")
        for player, action in export.characters
    ]
    # They go outside the embed, which would show most mentions as bare ids.
    room = len(chunks(owners, ROOM_FOR_OWNERS)[0].splitlines()) if owners else 0
    content = "\n".join(_first_few(owners, room))
    lines = [*_skipped(export), say("Nothing has changed yet.")]
    title = say_count("Import {count} character?", "Import {count} characters?", count)
    button = Button(say("Import them"), ImportServer(prompt), ButtonStyle.primary)
    return Reply(
        [card(title, lines)], private=True, controls=[[button]] if count else [], content=content
    )


def server_imported(done: ServerExport, *, players_may_edit: bool) -> Reply:
    """Sum up for the Storyteller, and ask the players in public for what Inconnu lacks."""
    count = len(done.characters)
    title = say_count("{count} character imported", "{count} characters imported", count)
    remarks = [
        escape(labelled(action.character.name, " ".join(map(worded, action.remarks))))
        for _, action in done.characters
        if action.remarks
    ]
    lacks = say("Inconnu does not record clan or generation.")
    lines = [*_skipped(done), *_first_few(remarks), lacks]
    if not (count and players_may_edit):
        lines.append(
            say("Players cannot edit their sheets here, so set those with `/character set`.")
        )
        return Reply([card(title, lines, "good")], private=True, replaces=True)
    invitation = [lacks, say("Press the button to choose yours. You can roll meanwhile.")]
    return Reply(
        [card(say("Your characters are here"), invitation, "good")],
        controls=[[Button(say("Finish my sheet"), FinishSheet(), ButtonStyle.primary)]],
        redraws=Reply([card(title, lines, "good")], private=True),
    )


def _still_needed(character: Character, report: ImportReport) -> list[str]:
    lines = []
    if not has_ratings(character):
        lines.append(
            say("**Still needed:** Attributes and Skills. Press **Paste more** to add them.")
        )
    if report.awaits_trackers and has_ratings(character):
        lines.append(
            say(
                "**Still needed:** trackers. Copy the other bot's `/character display`, then "
                "press **Paste more**."
            )
        )
    if report.questions:
        topics = [worded(question.topic) for question in report.questions]
        lines.append(
            say(
                "**Still needed:** {topics:and}. Choose below.",
                topics=topics,
            )
        )
    clans = [question.answers for question in report.questions if question.about == "clan"]
    if clans and len(clans[0]) < len(character.CLANS.ids):
        lines.append(say("For a bloodline that is not listed, use `/character set`."))
    return lines


def _skipped(export: ServerExport) -> list[str]:
    skipped = [
        say("Skipped {name:quoted}: {reason}", name=name, reason=reason)
        for name, reason in export.refused
    ]
    return _first_few(list(map(escape, skipped)))


def _first_few(lines: list[str], most: int = MOST_LISTED) -> list[str]:
    more = len(lines) - most
    return [*lines[:most], say("{count} more", count=more)] if more > 0 else lines
