"""The guided form: a whole sheet in a few steps, each saved as it is sent."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from zlib import crc32

from discord import ButtonStyle

from bot import roster, telling
from bot.controls import control, filled_in
from bot.embeds.style import notice
from bot.options import Word
from bot.replies import Blank, Button, Form, Reply
from bot.slash import slash
from bot.store import prompts
from bot.table import Table
from cogs.character import group
from cogs.sheet import sheet_reply
from rules import limits
from rules.actions import Action, Edit, Forget, Learn, WriteStory
from rules.character import Character
from rules.editions import EDITIONS
from rules.model import Model
from rules.refusals import Mistake, Refusal, Unconfirmed
from rules.resolve import rehearse
from rules.text import fold, require_at_most
from rules.traits import CUSTOM, Sort

Answers = dict[str, str]
LONG = limits.SHEET_TEXT_LENGTH
_HINTS = {
    "skill": "A specialty goes in brackets: Melee 3 (swords)",
    "custom": "One a line: Sailing 2",
}


class Step(NamedTuple):
    blanks: Callable[[Character], list[Blank]]
    actions: Callable[[Character, Answers], list[Action]]


class Draft(Model):
    """A step that was refused, kept so that nothing has to be typed again."""

    character: int
    step: str
    shown: int  # a checksum of what the form opened with
    answers: Answers


def _basics(character: Character) -> list[Blank]:
    settings = {setting.name: setting for setting in character.SETTINGS}
    values = {name: settings[name].of(character) for name in character.BASICS}
    return [
        Blank(name, name, "" if value is None else str(value)) for name, value in values.items()
    ]


def _set_basics(character: Character, answers: Answers) -> list[Action]:
    was = {blank.key: blank.text for blank in _basics(character)}
    changed = {name: text.strip() or "none" for name, text in answers.items() if text != was[name]}
    return [Edit(values=changed)] if changed else []


def _ratings(*sorts: Sort) -> Step:
    def blanks(character: Character) -> list[Blank]:
        groups = [g for g in (*character.TRAITS.groups, CUSTOM) if g.sort in sorts]
        texts = (_lines(character, group.names or character.custom_traits) for group in groups)
        return [
            Blank(group.heading, group.heading, text, _HINTS.get(group.sort, ""), LONG, long=True)
            for group, text in zip(groups, texts, strict=True)
        ]

    return Step(blanks, _set_text)


def _lines(character: Character, traits: Sequence[str]) -> str:
    def line(trait: str) -> str:
        held = ", ".join(character.specialties.get(trait, ()))
        return f"{trait} {character.rating(trait)}" + f" ({held})" * bool(held)

    return "\n".join(map(line, traits))


def _set_text(_: Character, answers: Answers) -> list[Action]:
    text = "\n".join(answers.values())
    return [Edit(text=text, pasted=True)] if text.strip() else []


def _known(character: Character) -> list[str]:
    return list(EDITIONS[character.edition].vocabulary["known power"](character))


def _powers(character: Character) -> list[Blank]:
    hint = "One a line. For a power of your own, use /character learn"
    return [Blank("powers", "Powers", "\n".join(_known(character)), hint, LONG, long=True)]


def _set_powers(character: Character, answers: Answers) -> list[Action]:
    typed = {fold(line): line for line in answers["powers"].splitlines() if line.strip()}
    known = {fold(name): name for name in _known(character)}
    require_at_most(typed, limits.POWERS, "powers")
    return [
        *(Forget(power=name) for key, name in known.items() if key not in typed),
        *(Learn(power=line) for key, line in typed.items() if key not in known),
    ]


def _story(character: Character) -> list[Blank]:
    story = character.story
    return [
        Blank("description", "Description", story.description, most=limits.STORY_LENGTH, long=True),
        *_lists(character, "convictions", "touchstones"),
        Blank("portrait", "Portrait", story.portrait, "A link to a picture", limits.LINK_LENGTH),
    ]


def _lists(character: Character, *parts: str) -> list[Blank]:
    texts = {part: "\n".join(getattr(character.story, part)) for part in parts}
    return [Blank(part, part.title(), texts[part], "One a line", LONG, long=True) for part in parts]


def _write(_: Character, answers: Answers) -> list[Action]:
    return [WriteStory(parts=answers)]


_PASTE = Blank("text", "Traits", hint="From your notes or another bot", most=LONG, long=True)

STEPS = {
    "Basics": Step(_basics, _set_basics),
    "Attributes": _ratings("attribute"),
    "Skills": _ratings("skill"),
    "Advantages": _ratings("discipline", "background", "virtue", "custom"),
    "Powers": Step(_powers, _set_powers),
    "Merits": Step(lambda character: _lists(character, "merits", "flaws"), _write),
    "Story": Step(_story, _write),
    "Paste": Step(lambda _: [_PASTE], _set_text),
}


@slash("edit", group)
async def edit(table: Table, character: Word | None = None) -> Reply:
    """Fill in a sheet step by step, or paste it from your notes."""
    return _panel(table, await roster.find(table, character))


@control("form")
async def open_panel(table: Table, key: int) -> Reply:
    return _panel(table, await roster.by_id(table, key))


@control("form-step")
async def open_step(table: Table, key: int, step: str) -> Form:
    return _form(table, await roster.by_id(table, key), step, {})


@control("form-save")
async def save(table: Table, key: int, step: str, shown: int) -> Reply:
    return await _save(
        table, Draft(character=key, step=step, shown=shown, answers=filled_in(table))
    )


@control("form-fix")
async def fix(table: Table, prompt: int) -> Form:
    draft = await prompts.get(table.tx, table.chronicle.id, prompt, Draft)
    return _form(table, await roster.by_id(table, draft.character), draft.step, draft.answers)


@control("form-confirm")
async def confirm(table: Table, prompt: int) -> Reply:
    draft = await prompts.get(table.tx, table.chronicle.id, prompt, Draft)
    await roster.by_id(table, draft.character)
    prompts.delete(table.tx, table.chronicle.id, prompt)
    return await _save(table, draft, confirmed=True)


@control("form-done")
async def show_sheet(table: Table, key: int) -> Reply:
    reply = sheet_reply(table, await roster.by_id(table, key))
    reply.replaces = True
    return reply


def _panel(table: Table, character: Character, *, done: str = "") -> Reply:
    """Short enough for a phone: what was just saved, and the steps with the next one lit."""
    rehearse(WriteStory(parts={}), character, table.scene())  # say now if sheets are locked
    steps = [step for step in STEPS if step != "Powers" or Learn in table.edition.rules]
    lit = [*steps[:-1], "Done", "Done"][steps.index(done) + 1 if done else 0]
    addresses = {step: f"form-step:{character.id}:{step}" for step in steps}
    buttons = [
        Button(label, address, ButtonStyle.primary if label == lit else ButtonStyle.secondary)
        for label, address in (addresses | {"Done": f"form-done:{character.id}"}).items()
    ]
    saved = (told.event for told in table.gather(lambda event: event.private))
    lines = [line for event in saved for line in (*event.text, *(s.text for s in event.shifts))]
    lead = f"{done} saved." if done else "Each step saves as you go. Paste takes a whole sheet."
    embed = notice(f"Editing {character.name}", lead, *lines, tone="good" if done else "plain")
    rows = [buttons[at : at + 3] for at in range(0, len(buttons), 3)]
    return Reply([embed], True, rows, replaces=bool(table.interaction.message))


def _form(table: Table, character: Character, step: str, typed: Answers) -> Form:
    rehearse(WriteStory(parts={}), character, table.scene())
    blanks = [b._replace(text=typed.get(b.key, b.text)) for b in STEPS[step].blanks(character)]
    if any(len(blank.text) > blank.most for blank in blanks):
        raise Mistake("That part of the sheet is too long for a form. Use `/character set`.")
    address = f"form-save:{character.id}:{step}:{_checksum(character, step)}"
    return Form(f"{step}: {character.name}", address, blanks)


def _checksum(character: Character, step: str) -> int:
    return crc32("\n".join(blank.text for blank in STEPS[step].blanks(character)).encode())


async def _save(table: Table, draft: Draft, *, confirmed: bool = False) -> Reply:
    character = tried = await roster.by_id(table, draft.character)
    try:  # all of a step or none of it
        if draft.shown != _checksum(character, draft.step):
            raise Mistake(
                "This part of the sheet changed while the form was open, and saving would undo "
                "that. Check `/sheet`, then press Fix it."
            )
        actions = STEPS[draft.step].actions(character, draft.answers)
        actions = [action.but(confirmed=True) if confirmed else action for action in actions]
        for action in actions:
            tried = rehearse(action, tried, table.scene())
    except Refusal as refusal:
        return _refused(table, draft, refusal)
    for action in actions:
        character = table.act(character, action)
    return _panel(table, character, done=draft.step)


def _refused(table: Table, draft: Draft, refusal: Refusal) -> Reply:
    prompt = table.interaction.id
    prompts.save(table.tx, table.chronicle.id, prompt, table.user, draft)
    buttons = [Button("Fix it", f"form-fix:{prompt}", ButtonStyle.primary)]
    if isinstance(refusal, Unconfirmed):
        buttons.append(Button("Add as a custom trait", f"form-confirm:{prompt}"))
    reply = telling.plain_refusal(refusal)
    reply.controls = [buttons]
    return reply
