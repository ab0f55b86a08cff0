"""The guided form: a whole sheet in a few steps, each saved as it is sent."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from discord import ButtonStyle
from pydantic import ConfigDict, Field

from bot import roster, telling
from bot.controls import control, filled_in
from bot.options import Word
from bot.replies import Blank, Button, Form, Reply
from bot.slash import slash
from bot.store import prompts
from bot.table import Table
from bot.views.style import notice
from cogs.character import group
from cogs.sheet import sheet_reply
from rules.basics import limits
from rules.basics.model import Model
from rules.basics.refusals import Mistake, Refusal, Unconfirmed
from rules.basics.text import fold, require_at_most
from rules.core.actions import Action, Edit, Forget, Learn, WriteStory
from rules.core.character import Character
from rules.core.resolve import rehearse
from rules.core.traits import CUSTOM, Group, Sort
from rules.editions import EDITIONS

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
    """A step that is open or was refused, kept so that nothing has to be typed again."""

    model_config = ConfigDict(extra="ignore")  # an earlier release's draft still opens

    character: int
    step: str
    opened: Answers = Field(default_factory=dict)  # the sheet, as the form first showed it
    answers: Answers = Field(default_factory=dict)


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
    def groups(character: Character) -> dict[Group, Sequence[str]]:
        every = (*character.TRAITS.groups, CUSTOM)
        return {g: g.names or character.custom_traits for g in every if g.sort in sorts}

    def blanks(character: Character) -> list[Blank]:
        texts = {group: _lines(character, traits) for group, traits in groups(character).items()}
        return [
            Blank(group.heading, group.heading, text, _HINTS.get(group.sort, ""), LONG, long=True)
            for group, text in texts.items()
        ]

    def actions(character: Character, answers: Answers) -> list[Action]:
        """The sheet becomes what the form shows."""
        text = "\n".join(f"{heading}:\n{lines}" for heading, lines in answers.items())
        traits = [trait for names in groups(character).values() for trait in names]
        return [Edit(text=text, pasted=True, replaces=tuple(traits))]

    return Step(blanks, actions)


def _lines(character: Character, traits: Sequence[str]) -> str:
    def line(trait: str) -> str:
        held = ", ".join(character.specialties.get(trait, ()))
        rated = f"{trait} {character.rating(trait)}"
        return f"{rated} ({held})" if held else rated

    return "\n".join(map(line, traits))


def _paste(_: Character, answers: Answers) -> list[Action]:
    return [Edit(text=answers["text"], pasted=True)] if answers["text"].strip() else []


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


_PASTE = Blank(
    "text", "Traits", hint="From your notes, /sheet or another bot", most=LONG, long=True
)

STEPS = {
    "Basics": Step(_basics, _set_basics),
    "Attributes": _ratings("attribute"),
    "Skills": _ratings("skill"),
    "Advantages": _ratings("discipline", "background", "virtue", "custom"),
    "Powers": Step(_powers, _set_powers),
    "Merits": Step(lambda character: _lists(character, "merits", "flaws"), _write),
    "Story": Step(_story, _write),
    "Paste": Step(lambda _: [_PASTE], _paste),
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
    return await _form(table, Draft(character=key, step=step))


@control("form-send")
async def save(table: Table, prompt: int) -> Reply:
    draft = await prompts.get(table.tx, table.chronicle.id, prompt, Draft)
    answers = draft.opened | filled_in(table)
    return await _save(table, draft.but(answers=answers))


@control("form-fix")
async def fix(table: Table, prompt: int) -> Form:
    return await _form(table, await prompts.get(table.tx, table.chronicle.id, prompt, Draft))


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


async def _form(table: Table, draft: Draft) -> Form:
    """The step as the sheet now has it, with whatever the draft changed."""
    character = await roster.by_id(table, draft.character)
    rehearse(WriteStory(parts={}), character, table.scene())
    blanks, opened = STEPS[draft.step].blanks(character), _shown(character, draft.step)
    typed = {
        key: _merged(draft.opened.get(key, now), draft.answers[key], now)
        for key, now in opened.items()
        if key in draft.answers
    }
    blanks = [blank._replace(text=typed.get(blank.key, blank.text)) for blank in blanks]
    if any(len(blank.text) > blank.most for blank in blanks):
        raise Mistake("That part of the sheet is too long for a form. Use `/character set`.")
    prompt = table.interaction.id
    fresh = draft.but(opened=opened, answers={})
    prompts.save(table.tx, table.chronicle.id, prompt, table.user, fresh)
    return Form(f"{draft.step}: {character.name}", f"form-send:{prompt}", blanks)


def _shown(character: Character, step: str) -> Answers:
    return {blank.key: blank.text for blank in STEPS[step].blanks(character)}


def _merged(opened: str, typed: str, now: str) -> str:
    """The user's changes to a blank, made to what the sheet says now."""
    if opened == now:
        return typed
    if opened == typed:
        return now
    were, mine, theirs = opened.splitlines(), typed.splitlines(), now.splitlines()
    if len(were) == len(mine) == len(theirs):
        rows = zip(were, mine, theirs, strict=True)
        return "\n".join(their if my == was else my for was, my, their in rows)
    kept = [line for line in theirs if line in mine or line not in were]
    return "\n".join([*kept, *(line for line in mine if line not in were and line not in kept)])


async def _save(table: Table, draft: Draft, *, confirmed: bool = False) -> Reply:
    character = tried = await roster.by_id(table, draft.character)
    try:  # all of a step or none of it
        if draft.opened != _shown(character, draft.step):
            raise Mistake(
                "This part of the sheet changed while the form was open, and saving would undo "
                "that. Fix it shows the sheet as it is now, with your changes."
            )
        untouched = draft.answers == draft.opened
        actions = [] if untouched else STEPS[draft.step].actions(character, draft.answers)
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
