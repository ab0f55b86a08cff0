"""The guided form: its steps, the blanks of each, and the actions that their answers mean."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.render import addresses
from bot.render.replies import Blank, Button, Reply, aside
from bot.render.style import notice
from bot.render.trackers import change_text
from bot.render.words import text_of
from bot.services.context import Context
from rules.editions import EDITIONS
from rules.model.actions import Action, Forget, Learn
from rules.model.character import Character
from rules.model.sheet import PARTICULARS
from rules.model.traits import CUSTOM, Group, Sort
from rules.parsing.listed_words import as_shown
from rules.parsing.merits import entries_of, lines_under
from rules.shared.editing import Edit
from rules.shared.ratings import sheet_names
from rules.shared.story import WriteStory
from rules.text import limits
from rules.text.common_refusals import TOO_MANY_POWERS
from rules.text.language import name_of, phrase, say
from rules.text.refusals import Mistake, Refusal, Unconfirmed
from rules.text.typed import fold

FormAnswers = dict[str, str]
LONG = limits.SHEET_TEXT_LENGTH
_HINTS = {
    "skill": phrase("A specialty goes in brackets: Melee 3 (swords)"),
    "discipline": phrase("One on each line, like Auspex 2"),
    "custom": phrase("One on each line, like Sailing 2"),
    "concept": phrase("Who they are, in a few words"),
    "sire": phrase("The vampire who made them"),
    "ambition": phrase("What they want in the long run"),
    "desire": phrase("What they want tonight"),
    "nature": phrase("Who they really are, like Survivor or Rebel"),
    "demeanor": phrase("The face that they show, like Conformist or Bravo"),
    "merits": phrase("One on each line, like Eat Food. Give your own a rating, like Cat Burglar 2"),
    "flaws": phrase("One on each line. A note goes in brackets: Enemy 2 (Marcus)"),
}
_ONE_A_LINE = phrase("One on each line")


class GuidedStep(NamedTuple):
    """One step of the form: how to build its blanks, and how to turn answers into actions."""

    blanks: Callable[[Character], list[Blank]]
    actions: Callable[[Character, FormAnswers], list[Action]]


def _basic_blanks(character: Character) -> list[Blank]:
    settings = {setting.id: setting for setting in character.SETTINGS}
    values = {key: character.reading(settings[key]) for key in character.BASICS}
    texts = {key: "" if value is None else name_of(str(value)) for key, value in values.items()}
    return [_basic_blank(key, as_shown(character, key, text)) for key, text in texts.items()]


def _basic_blank(key: str, text: str) -> Blank:
    if key == "path":  # the short name would also fit a path of blood magic
        return Blank(key, say("Path of Enlightenment"), text, say("Leave it empty for Humanity"))
    return Blank(key, name_of(key), text)


def _set_basics(character: Character, answers: FormAnswers) -> list[Action]:
    was = {blank.key: blank.text for blank in _basic_blanks(character)}
    changed = {name: text.strip() or "none" for name, text in answers.items() if text != was[name]}
    return [Edit(values=changed)] if changed else []


def _ratings_step(*sorts: Sort) -> GuidedStep:
    def groups(character: Character) -> dict[Group, Sequence[str]]:
        every = (*character.TRAITS.groups, CUSTOM)
        return {g: g.traits or character.custom_traits for g in every if g.sort in sorts}

    def blanks(character: Character) -> list[Blank]:
        texts = {
            group: _rating_lines(character, traits) for group, traits in groups(character).items()
        }
        return [
            Blank(
                group.id,
                name_of(group.id),
                text,
                hint_for(group.sort),
                LONG,
                long=True,
            )
            for group, text in texts.items()
        ]

    def actions(character: Character, answers: FormAnswers) -> list[Action]:
        """Return the edit that makes these ratings match the form."""
        text = "\n".join(f"{name_of(group)}:\n{lines}" for group, lines in answers.items())
        traits = [trait for names in groups(character).values() for trait in names]
        return [Edit(text=text, pasted=True, replaces=tuple(traits))]

    return GuidedStep(blanks, actions)


def _rating_lines(character: Character, traits: Sequence[str]) -> str:
    """Return a line for each trait. Of the many Disciplines, only the clan's are listed at 0."""
    names = sheet_names(character)

    def line(trait: str) -> str:
        held = ", ".join(character.sheet.specialties.get(trait, ()))
        rated = f"{names.label(trait)} {character.rating(trait)}"
        return f"{rated} ({held})" if held else rated

    own = "/".join(character.CLANS.disciplines.get(character.sheet.clan, ())).split("/")
    listed = (
        trait
        for trait in traits
        if character.sort_of(trait) != "discipline"
        or trait in own
        or character.rating(trait)
        or trait in character.sheet.specialties
    )
    return "\n".join(map(line, listed))


def _paste(_: Character, answers: FormAnswers) -> list[Action]:
    return [Edit(text=answers["text"], pasted=True)] if answers["text"].strip() else []


def _known_powers(character: Character) -> list[str]:
    return list(map(name_of, EDITIONS[character.edition].vocabulary["known power"](character)))


def _power_blanks(character: Character) -> list[Blank]:
    hint = say("One on each line. For a power of your own, use /character learn")
    return [
        Blank("powers", say("Powers"), "\n".join(_known_powers(character)), hint, LONG, long=True)
    ]


def _set_powers(character: Character, answers: FormAnswers) -> list[Action]:
    typed = {fold(line): line for line in answers["powers"].splitlines() if line.strip()}
    known = {fold(name): name for name in _known_powers(character)}
    if len(typed) > limits.POWERS:
        raise Mistake(say(TOO_MANY_POWERS, most=limits.POWERS))
    return [
        *(Forget(power=name) for key, name in known.items() if key not in typed),
        *(Learn(power=line) for key, line in typed.items() if key not in known),
    ]


def _story_blanks(character: Character) -> list[Blank]:
    """Return the Story step's blanks.

    Another edition's list appears only if the sheet has it, so that it can be changed.
    """
    story = character.story
    beliefs = [
        part
        for part in ("convictions", "touchstones")
        if part in character.BELIEFS or getattr(story, part)
    ]
    return [
        Blank(
            "description",
            say("Description"),
            story.description,
            most=limits.STORY_LENGTH,
            long=True,
        ),
        Blank("history", say("History"), story.history, most=limits.STORY_LENGTH, long=True),
        *_list_blanks(character, *beliefs),
        Blank(
            "portrait",
            say("Portrait"),
            story.portrait,
            say("A link to a picture, shown with your posts"),
            limits.LINK_LENGTH,
        ),
    ]


def _list_blanks(character: Character, *parts: str) -> list[Blank]:
    texts = {part: "\n".join(lines_under(character, part)) for part in parts}
    return [
        Blank(part, name_of(part), texts[part], say(_HINTS.get(part, _ONE_A_LINE)), LONG, long=True)
        for part in parts
    ]


def _write_story(_: Character, answers: FormAnswers) -> list[Action]:
    return [WriteStory(parts=answers)]


def _write_merits(character: Character, answers: FormAnswers) -> list[Action]:
    """Put each merit on a line of its own, however many were typed on one."""
    parts = {
        part: "\n".join(each for line in text.splitlines() for each in entries_of(line, character))
        for part, text in answers.items()
    }
    return [WriteStory(parts=parts)]


def _particular_blanks(character: Character) -> list[Blank]:
    """Return Concept and Sire, with V20's Nature and Demeanor or else V5's Ambition and Desire."""
    settings = [key for key in ("nature", "demeanor") if character.setting(key)]
    parts = PARTICULARS[: len(PARTICULARS) - len(settings)]
    texts = {part: (getattr(character.story, part), limits.NOTE_LENGTH) for part in parts}
    texts |= {key: (character.value_of(key), limits.NAME_LENGTH) for key in settings}
    return [
        Blank(key, name_of(key), text, hint_for(key), most) for key, (text, most) in texts.items()
    ]


def _set_particulars(character: Character, answers: FormAnswers) -> list[Action]:
    story = {key: text for key, text in answers.items() if key in PARTICULARS}
    settings = {
        key: text.strip() or "none"
        for key, text in answers.items()
        if key not in story and text != character.value_of(key)
    }
    actions: list[Action] = [Edit(values=settings)] if settings else []
    if any(text != getattr(character.story, part) for part, text in story.items()):
        actions.append(WriteStory(parts=story))
    return actions


def _paste_blanks(_: Character) -> list[Blank]:
    return [
        Blank(
            "text",
            say("Traits"),
            hint=say("From your notes, /sheet or another bot"),
            most=LONG,
            long=True,
        )
    ]


# The keys are part of the buttons' addresses, so they stay as they are when a label is reworded.
STEPS = {
    "Basics": GuidedStep(_basic_blanks, _set_basics),
    "Attributes": _ratings_step("attribute"),
    "Skills": _ratings_step("skill"),
    "Advantages": _ratings_step("discipline", "background", "virtue", "custom"),
    "Powers": GuidedStep(_power_blanks, _set_powers),
    "Merits": GuidedStep(
        lambda character: _list_blanks(character, "merits", "flaws"), _write_merits
    ),
    "Story": GuidedStep(_story_blanks, _write_story),
    "Particulars": GuidedStep(_particular_blanks, _set_particulars),
    "Paste": GuidedStep(_paste_blanks, _paste),
}
STEP_LABELS = {
    "Basics": phrase("Basics"),
    "Attributes": phrase("Attributes"),
    "Skills": phrase("Skills"),
    "Advantages": phrase("Advantages"),
    "Powers": phrase("Powers"),
    "Merits": phrase("Merits"),
    "Story": phrase("Story"),
    "Particulars": phrase("Particulars"),
    "Paste": phrase("Paste"),
}


def hint_for(key: str) -> str:
    """Return the line of help under a blank, or nothing if it needs none."""
    return say(_HINTS[key]) if key in _HINTS else ""


def shown(character: Character, step: str) -> FormAnswers:
    """Return the text that each blank of a step has when it opens."""
    return {blank.key: blank.text for blank in STEPS[step].blanks(character)}


def merged(opened: str, typed: str, now: str) -> str:
    """Apply the user's changes to a blank, from `opened` to `typed`, to its text `now`."""
    if opened == now:
        return typed
    if opened == typed:
        return now
    original, mine, theirs = opened.splitlines(), typed.splitlines(), now.splitlines()
    if len(original) == len(mine) == len(theirs):
        rows = zip(original, mine, theirs, strict=True)
        return "\n".join(their if my == was else my for was, my, their in rows)
    lines = [line for line in theirs if line in mine or line not in original]
    return "\n".join(
        [*lines, *(line for line in mine if line not in original and line not in lines)]
    )


def form_panel(context: Context, character: Character, *, done: str = "") -> Reply:
    """Draw what was just saved, and a button for each step with the next one lit."""
    steps = [step for step in STEPS if step != "Powers" or Learn in context.edition.rules]
    following = steps.index(done) + 1 if done else 0
    lit = steps[following] if following < len(steps) - 1 else None  # Paste, the last, is never lit
    buttons = [
        Button(
            say(STEP_LABELS[step]), addresses.FormStep(character.id, step), _style(lit=step == lit)
        )
        for step in steps
    ]
    buttons.append(Button(say("Done"), addresses.FormDone(character.id), _style(lit=lit is None)))
    saved = [report.event for report in context.private_news()]
    lines = [
        line for event in saved for line in (*text_of(event), *map(change_text, event.changes))
    ]
    lead = say(
        "Pick a part of the sheet to edit, or press Paste to enter all of it at once. Each "
        "part is saved when you submit it."
    )
    if done:
        lead = say("{step} saved.", step=say(STEP_LABELS[done]))
    embed = notice(
        say("Editing {name}", name=character.name), lead, *lines, tone="good" if done else "plain"
    )
    rows = [buttons[at : at + 3] for at in range(0, len(buttons), 3)]
    return Reply([embed], private=True, controls=rows, shows=saved)


def step_refused(refusal: Refusal, prompt: int) -> Reply:
    buttons = [Button(say("Fix it"), addresses.FormFix(prompt), ButtonStyle.primary)]
    if isinstance(refusal, Unconfirmed):
        buttons.append(Button(refusal.label, addresses.FormConfirm(prompt)))
    reply = aside(refusal.title, refusal.reason, tone="bad")
    reply.controls = [buttons]
    return reply


def _style(*, lit: bool) -> ButtonStyle:
    return ButtonStyle.primary if lit else ButtonStyle.secondary
