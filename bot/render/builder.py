"""The builder's one message: a step with its menus, the review, and the forms that they open."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from discord import ButtonStyle

from bot.render.addresses import Address, NewBuild
from bot.render.form import hint_for
from bot.render.replies import MENU_OPTIONS, Blank, Button, Form, Menu, Reply, confirmation
from bot.render.sheet import add_audit
from bot.render.style import add_section, card, escape
from bot.render.words import worded
from bot.services.builder import BuildDraft, Building
from bot.services.context import Context
from rules.editions import EDITIONS
from rules.model.builder import Option, Question
from rules.model.character import Character
from rules.model.chronicle import EditionName
from rules.model.sheet import STORY_LISTS
from rules.parsing.merits import lines_under
from rules.parsing.printed_sheet import lineage
from rules.shared.builder import BuildStep
from rules.shared.summaries import summary_of
from rules.text import limits
from rules.text.language import labelled, name_of, say
from rules.text.typed import capital, fold

LATEST = -1  # in place of a step's number: the first with no answer, or else the review
MOST_BUTTONS = 5
LONGEST_BUTTON = 36  # letters that fit across a phone
MOST_MENUS = 2  # a longer list shows one menu at a time, over a menu of its parts


class BuildShow(Address, name="build-show"):
    draft: int
    step: int = LATEST


class BuildJump(Address, name="build-jump"):
    draft: int


class BuildPage(Address, name="build-page"):
    draft: int
    step: int


class BuildPick(Address, name="build-pick"):
    draft: int
    revision: int
    step: int
    page: int  # which of the step's menus it is
    value: str = ""  # a button's, where a menu sends its own


class BuildWrite(Address, name="build-write"):
    draft: int
    revision: int
    step: int


class BuildRest(Address, name="build-rest"):
    draft: int


class BuildRename(Address, name="build-rename"):
    draft: int


class BuildDiscard(Address, name="build-discard"):
    draft: int
    is_sure: int = 0


class BuildFinish(Address, name="build-finish"):
    draft: int
    revision: int
    submits: int = 0


class EditStartingPoint(Address, name="starting-point"):
    """Opens the form, which comes back to the same address."""


def message(
    context: Context, building: Building, number: int = LATEST, page: int = 0, news: str = ""
) -> Reply:
    """Draw one step, or the review if that step does not exist and none is left."""
    progress = building.progress
    if building.undone:
        news = say("That undid some choices under {sections:names}.", sections=building.undone)
    if 0 <= number < len(progress.steps):
        return _step(building, number, page, news)
    if progress.is_complete:
        return _review(context, building, news)
    return _step(building, len(progress.steps) - 1, page, news)


def page_after(before: Building, after: Building, address: BuildPick) -> int:
    """Return the page to open next. Someone who is shopping stays at the same shelf."""
    old, new = before.progress.steps[address.step].question, after.progress.steps[-1].question
    pages = _pages(list(old.options))
    if old.prompt != new.prompt or address.page >= len(pages):
        return 0
    shelf = pages[address.page][0].shelf
    same = (at for at, page in enumerate(_pages(list(new.options))) if page[0].shelf == shelf)
    return next(same, 0)


def text_form(draft: BuildDraft, step: BuildStep, address: BuildWrite) -> Form:
    boxes = step.question.boxes
    texts = step.picks or [box.suggestion for box in boxes]
    if len(draft.refused) == len(boxes):
        texts = draft.refused
    blanks = [
        Blank(
            str(place),
            name_of(box.name),
            text,
            say("One on each line") if box.lines > 1 else hint_for(box.name),
            most=(box.most + 1) * box.lines - 1,
            long=box.lines > 1,
        )
        for place, (box, text) in enumerate(zip(boxes, texts, strict=True))
    ]
    return Form(labelled(name_of(step.section), draft.name), address, blanks)


def name_form(address: NewBuild | BuildRename, name: str = "") -> Form:
    blank = Blank("name", name_of("name"), name, most=limits.NAME_LENGTH, required=True)
    return Form(say("What are they called?"), address, [blank])


def discard_question(draft: BuildDraft) -> Reply:
    reply = confirmation(
        say("Discard {name}?", name=draft.name),
        say("Every choice for this character will be lost."),
        label=say("Discard"),
        address=BuildDiscard(draft.id, 1),
    )
    reply.controls = [[Button(say("Back"), BuildShow(draft.id))], *reply.controls]
    return reply


def starting_point_form(context: Context) -> Form:
    start, ages = context.chronicle.start, context.edition.creation.ages
    if ages:
        hint, choices = say("Leave it empty to let each player choose"), _named(ages)
        blanks = [Blank("age", name_of("age"), start.age, hint, most=1, choices=choices)]
    else:
        blanks = [Blank("freebies", say("Extra freebies"), str(start.freebies), most=3)]
    blanks.append(Blank("xp", say("Extra XP"), str(start.xp), most=3))
    clans = _named(sorted(context.edition.character.CLANS.disciplines, key=_by_name))
    hint = say("Leave it empty to allow every clan")
    for first in range(0, len(clans), MENU_OPTIONS):
        some = clans[first : first + MENU_OPTIONS]
        label = say("Clans allowed, {first} to {last}", first=some[0][1][0], last=some[-1][1][0])
        picked = " ".join(start.clans)
        blanks.append(Blank(f"clans_{first}", label, picked, hint, len(some), choices=some))
    return Form(say("New characters"), EditStartingPoint(), blanks)


def _by_name(key: str) -> str:
    """Return what to sort an id by: the name that is shown, with `Ü` among the U's."""
    return fold(name_of(key))


def _named(keys: Sequence[str]) -> list[tuple[str, str]]:
    return [(key, name_of(key)) for key in keys]


def _step(building: Building, number: int, page: int, news: str) -> Reply:
    """Draw the character so far, and under that the question, next to its controls."""
    draft, step = building.draft, building.progress.steps[number]
    character, question = building.progress.build.character, step.question
    sections = [section.id for section in building.builder.creation.sections]
    place = sections.index(step.section) + 1
    embed = card(draft.name, _so_far(character) if number or step.picks else (), "blood")
    lines = [news, worded(question.prompt), *_standing_answer(building, step)]
    lines = [escape(line) for line in lines if line]
    if question.left and step.picks is None:  # it is what was left before this step's picks
        lines.append(f"**{escape(worded(question.left))}**")
    add_section(embed, capital(name_of(step.section)), lines)
    embed.set_footer(text="▰" * place + "▱" * (len(sections) - place))

    rows: list[Sequence[Button] | Menu] = [
        *_answers(draft, number, question, page, character.edition)
    ]
    if step.picks is not None:
        rows.append(_jump_menu(building))
    if number:
        buttons = [Button(say("Back"), BuildShow(draft.id, number - 1))]
    else:
        buttons = [Button(say("Discard"), BuildDiscard(draft.id))]
    if step.picks is not None:
        buttons.append(Button(say("Next"), BuildShow(draft.id, number + 1), ButtonStyle.primary))
    if building.progress.is_complete:
        buttons.append(Button(say("Review"), BuildRest(draft.id), ButtonStyle.success))
    else:
        buttons.append(Button(say("Choose for me"), BuildRest(draft.id), ButtonStyle.success))
    return Reply([embed], private=True, controls=[*rows, buttons])


def _standing_answer(building: Building, step: BuildStep) -> Iterator[str]:
    """Yield what the step's boxes or options hold now, and what changing that could undo."""
    question = step.question
    if question.boxes:
        texts = step.picks or [box.suggestion for box in question.boxes]
        for box, text in zip(question.boxes, texts, strict=True):
            if text:
                yield labelled(name_of(box.name), " · ".join(text.splitlines()))
    elif step.picks is not None:
        chosen = [_label(option) for option in question.options if option.value in step.picks]
        if question.instead and not chosen:
            chosen = [worded(question.instead)]
        yield say("You chose {choices:all}.", choices=chosen)
        steps = building.progress.steps
        later = {each.section for each in steps[steps.index(step) + 1 :] if each.picks is not None}
        if at_risk := [key for key in building.builder.resting_on(step.section) if key in later]:
            yield say("A change here may undo choices under {sections:names}.", sections=at_risk)


def _answers(
    draft: BuildDraft, number: int, question: Question, page: int, edition: EditionName
) -> Iterator[Sequence[Button] | Menu]:
    """Yield the rows that answer a question. A few plain options are buttons, to save a tap."""
    options = list(question.options)
    nothing = BuildPick(draft.id, draft.revision, number, MENU_OPTIONS)
    if question.boxes:
        write = Button(
            say("Write"), BuildWrite(draft.id, draft.revision, number), ButtonStyle.primary
        )
        has_text = any(box.suggestion for box in question.boxes)
        yield [write, Button(say("Use the suggestion") if has_text else say("Skip"), nothing)]
        return
    is_few = question.most == 1 and len(options) <= MOST_BUTTONS
    if is_few and all(_suits_a_button(option, edition) for option in options):
        yield [
            Button(
                _label(option),
                BuildPick(draft.id, draft.revision, number, 0, option.value),
                ButtonStyle.primary,
            )
            for option in options
        ]
    else:
        pages = _pages(options)
        titles = _titles(pages) if len(pages) > 1 else [_invitation(question)]
        shown = range(len(pages))
        if len(pages) > MOST_MENUS:
            page = min(page, len(pages) - 1)
            shown = range(page, page + 1)
        for at in shown:
            yield Menu(
                titles[at],
                BuildPick(draft.id, draft.revision, number, at),
                [(option.value, _label(option)) for option in pages[at]],
                min(question.most, len(pages[at])),
                [_explanation(option, edition) for option in pages[at]],
            )
        if len(pages) > MOST_MENUS:
            parts = [(str(at), title) for at, title in enumerate(titles)]
            yield Menu(say("Show another list"), BuildPage(draft.id, number), parts)
    if question.instead:
        yield [Button(worded(question.instead), nothing)]


def _suits_a_button(option: Option, edition: EditionName) -> bool:
    return len(_label(option)) <= LONGEST_BUTTON and not _explanation(option, edition)


def _invitation(question: Question) -> str:
    if question.most == 1:
        return say("Choose one")
    return say("Choose up to {most}", most=question.most)


def _pages(options: Sequence[Option]) -> list[list[Option]]:
    """Divide options among menus. Short shelves share one, and a long shelf is cut up by name."""
    if len(options) <= MENU_OPTIONS:
        return [list(options)]
    shelves: dict[str, list[Option]] = {}
    for option in options:
        shelves.setdefault(option.shelf, []).append(option)
    pages: list[list[Option]] = []
    has_room = False
    for shelf in shelves.values():
        if len(shelf) > MENU_OPTIONS:
            shelf.sort(key=lambda option: _by_name(_subject(option)))
            pages += [shelf[at : at + MENU_OPTIONS] for at in range(0, len(shelf), MENU_OPTIONS)]
        elif has_room and len(pages[-1]) + len(shelf) <= MENU_OPTIONS:
            pages[-1] += shelf
        else:
            pages.append(shelf)
        has_room = len(shelf) <= MENU_OPTIONS
    return pages


def _titles(pages: Sequence[Sequence[Option]]) -> list[str]:
    """Name each page by its shelves, and a part of a long shelf by its first and last entries."""
    shelves = [
        " · ".join(name_of(key) for key, _ in groupby(o.shelf for o in page)) for page in pages
    ]
    titles = []
    for page, title in zip(pages, shelves, strict=True):
        first, last = name_of(_subject(page[0])), name_of(_subject(page[-1]))
        titles.append(labelled(title, f"{first} – {last}") if shelves.count(title) > 1 else title)
    return titles


def _subject(option: Option) -> str:
    return option.names[0][0] if option.names else option.value


def _label(option: Option) -> str:
    if option.label:
        text = worded(option.label)
    else:
        text = " · ".join(_rated(*name) for name in option.names or [(option.value, 0)])
    if option.cost:
        text = say("{thing} (costs {cost})", thing=text, cost=option.cost)
    return capital(text)


def _explanation(option: Option, edition: EditionName) -> str:
    if option.note:
        return worded(option.note)
    return summary_of(edition, option.about or option.value)


def _rated(key: str, dots: int) -> str:
    return f"{name_of(key)} {dots}" if dots else name_of(key)


def _jump_menu(building: Building) -> Menu:
    firsts: dict[str, int] = {}
    for number, step in enumerate(building.progress.steps):
        firsts.setdefault(step.section, number)
    options = [(str(number), capital(name_of(section))) for section, number in firsts.items()]
    return Menu(say("Change an earlier choice"), BuildJump(building.draft.id), options)


def _review(context: Context, building: Building, news: str) -> Reply:
    draft, character = building.draft, building.progress.build.character
    embed = card(draft.name, _so_far(character), "good")
    gauges = [
        _rated(gauge.name or gauge.id, gauge.size if gauge.wounds else gauge.value)
        for gauge in character.trackers()
        if gauge.wounds or gauge.value
    ]
    if character.xp:
        gauges.append(
            say(
                "{left} XP unspent of {earned}", left=character.xp, earned=character.state.xp_earned
            )
        )
    add_section(embed, name_of("trackers"), [escape(" · ".join(gauges))])
    add_audit(embed, character, context.chronicle)
    buttons = [Button(say("Finish"), BuildFinish(draft.id, draft.revision), ButtonStyle.success)]
    lead = say("Press Finish to make this character, or change anything first.")
    if context.chronicle.joining.approval_channel and not context.is_storyteller:
        submit = Button(
            say("Submit"), BuildFinish(draft.id, draft.revision, 1), ButtonStyle.success
        )
        buttons = [submit, buttons[0]._replace(style=ButtonStyle.secondary)]
        lead = say(
            "Press Submit to send this character to the Storytellers, or Finish to edit the "
            "sheet before you submit it."
        )
    add_section(embed, say("Review"), map(escape, filter(None, [news, lead])))
    others = [
        Button(say("Back"), BuildShow(draft.id, len(building.progress.steps) - 1)),
        Button(say("Rename"), BuildRename(draft.id)),
        Button(say("Discard"), BuildDiscard(draft.id)),
    ]
    return Reply([embed], private=True, controls=[_jump_menu(building), others, buttons])


def _so_far(character: Character) -> list[str]:
    """Return the sheet in a few lines of markdown, with the highest ratings first."""
    sheet, parts = character.sheet, dict[str, list[str]]()
    for trait in sorted(sheet.traits, key=lambda key: -sheet.traits[key]):
        sort = character.sort_of(trait)
        text = f"{name_of(trait)}\N{NO-BREAK SPACE}{sheet.traits[trait]}"
        if specialties := sheet.specialties.get(trait):
            text += f" ({', '.join(specialties)})"
        parts.setdefault(sort, []).append(text)
    skills = "skills" if character.edition == "v5" else "abilities"
    lists = {
        "attributes": parts.get("attribute"),
        skills: parts.get("skill"),
        "disciplines": parts.get("discipline"),
        "powers": _powers(character),
        "backgrounds": parts.get("background"),
        "virtues": parts.get("virtue"),
        **{part: lines_under(character, part) for part in STORY_LISTS},
        **{part: [text] for part, text in character.story.particulars.items()},
    }
    for key in ("nature", "demeanor"):
        if character.setting(key) and character.value_of(key):
            lists[key] = [character.value_of(key)]
    lines = [f"*{escape(' · '.join(lineage(character)))}*"]
    for heading, texts in lists.items():
        if texts:
            lines.append(labelled(f"**{name_of(heading)}**", escape(", ".join(texts))))
    return lines


def _powers(character: Character) -> list[str]:
    """Return the names of the powers, less those that are only a Discipline's own name."""
    known = EDITIONS[character.edition].vocabulary["known power"](character)
    return [name_of(power) for power in known if power not in character.sheet.traits]
