"""The buttons and menus that make a sheet a control panel."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from discord import ButtonStyle

from bot.render import addresses, hunting
from bot.render.addresses import Address
from bot.render.replies import MENU_OPTIONS, Blank, Button, Controls, Form, Menu, Reply
from bot.services import panel
from bot.services.context import Context
from bot.services.panel import PoolDraft
from rules.model.character import Character
from rules.model.edition import Move, numbers
from rules.model.pool import Term
from rules.shared.panel import first_terms, is_starving, second_terms
from rules.text.language import phrase, say, say_count

FROM = ">"  # begins the value of the option that turns a menu's page
NOTHING = "-"
SHORT = -1  # in place of a part of the sheet: the panel alone, with only the trackers
LETTERS_ACROSS = 48  # about the width of a phone's row of buttons
BUTTON_MARGINS = 7  # the width that a button takes besides its label, also in letters
BUTTON_ROWS = 4  # a message has five rows, and the menu takes one
MODIFIERS = range(-5, 6)

_DRAWERS = {"feed": phrase("Feed…"), "blood": phrase("Blood…"), "beast": phrase("Beast…")}
_MENUS_IN_DRAWERS = {
    "feed": ("sources", phrase("Feed on other blood")),
    "beast": ("triggers", phrase("Resist a provocation")),
}

Options = list[tuple[str, str]]


class PanelMove(Address, name="move"):
    character: int
    part: int  # of the sheet
    place: str
    tag: str = ""  # a menu gives it as its value


class PanelAnswers(Address, name="move-form"):
    character: int
    part: int
    place: str
    tag: str


class PanelConfirm(Address, name="move-confirm"):
    character: int
    part: int
    place: str
    tag: str


class PanelDrawer(Address, name="drawer"):
    character: int
    part: int
    place: str = ""  # none closes it


class PanelHunt(Address, name="move-hunt"):
    character: int
    part: int


class PanelPool(Address, name="pool"):
    character: int
    part: int
    first: str
    second: str
    modifier: int
    difficulty: int
    step: str  # the field of the draft that a menu sets, or else "open", "roll" or "pushed"

    @property
    def draft(self) -> PoolDraft:
        return PoolDraft(self.first, self.second, self.modifier, self.difficulty)


class Panel:
    """The rows under one part of a character's sheet."""

    def __init__(self, context: Context, character: Character, part: int) -> None:
        self._context, self._character = context, character
        self._dry_runs = panel.DryRuns(context, character)
        self._sheet_page = character.id, part

    def main(self, last: Sequence[Button], start: int = 0) -> Controls:
        """Return the usual rows. The menu of macros and powers begins at option `start`.

        The buttons in `last` come after the moves, and fill up their rows.
        """
        buttons = self._buttons("main")
        if self._dry_runs.can_roll():
            build = self._pool_address(PoolDraft(), "open")
            buttons.insert(0, Button(say("Roll…"), build, ButtonStyle.primary))
            if self._character.is_vampire:
                style = (
                    ButtonStyle.primary if is_starving(self._character) else ButtonStyle.secondary
                )
                buttons.append(Button(say("Hunt"), PanelHunt(*self._sheet_page), style))
        buttons += [
            Button(say(label), PanelDrawer(*self._sheet_page, place))
            for place, label in _DRAWERS.items()
            if any(self._on_offer(place))
        ]
        buttons += [*self._buttons("desire"), *last]
        prompt = say("Use a macro or a power") if self._character.macros else say("Use a power")
        return [*self._menu("powers", prompt, start), *_across_a_phone(buttons)]

    def ask_before_killing(self, reply: Reply, place: str, move: Move) -> Reply:
        address = PanelConfirm(*self._sheet_page, place, panel.tag_of(move.key))
        kill = Button(move.label, address)
        return hunting.ask_before_killing(self._context, reply, kill, self._cancel().address)

    def drawer(self, place: str) -> Controls:
        """Return the rows that a button such as Feed or Blood opens."""
        menus = []
        if place in _MENUS_IN_DRAWERS:
            listed, prompt = _MENUS_IN_DRAWERS[place]
            menus = self._menu(listed, say(prompt))
        return [*menus, *_across_a_phone([*self._buttons(place), self._cancel()])]

    def pool(self, draft: PoolDraft, start: int = 0) -> Controls:
        """Return a menu for each part of a roll, showing what has been picked in it."""
        character = self._character
        address = partial(self._pool_address, draft)
        none = (NOTHING, say("None"))
        firsts = [none, *map(self._option, first_terms(character))]
        seconds = [none, *map(self._option, second_terms(character))]
        first = dict(firsts).get(draft.first, say("Attribute"))
        second = dict(seconds).get(draft.second, say("Skill or other trait"))
        modifier, difficulty = say("Modifier"), say("Difficulty")
        if draft.modifier:
            modifier += f" {draft.modifier:+}"
        if draft.difficulty:
            difficulty += f" {draft.difficulty}"
        modifiers = [(str(dice), f"{dice:+}") if dice else none for dice in MODIFIERS]
        difficulties = [none, *numbers(self._context.edition.panel.difficulties)]
        return [
            Menu(first, address("first"), firsts),
            Menu(second, address("second"), _page(list(enumerate(seconds))[start:], start)),
            Menu(difficulty, address("difficulty"), difficulties),
            Menu(modifier, address("modifier"), modifiers),
            [*self._roll_buttons(draft), self._cancel()],
        ]

    def form(self, place: str, move: Move) -> Form:
        blanks = [
            Blank(key, label, most=1, required=True, choices=choices)
            for key, label, choices in move.questions
        ]
        address = PanelAnswers(*self._sheet_page, place, panel.tag_of(move.key))
        return Form(move.label.removesuffix("…"), address, blanks)

    def refresh(self) -> Button:
        return Button(say("Refresh"), PanelDrawer(*self._sheet_page))

    def _pool_address(self, draft: PoolDraft, step: str) -> PanelPool:
        first, second, modifier, difficulty = draft
        return PanelPool(*self._sheet_page, first, second, modifier, difficulty, step)

    def _cancel(self) -> Button:
        character, part = self._sheet_page
        return Button(say("Cancel"), addresses.SheetPage(character, "own", 0, part))

    def _roll_buttons(self, draft: PoolDraft) -> Iterator[Button]:
        context, character = self._context, self._character
        roll = panel.roll_of(character, draft)
        both = [Move("roll", "", roll, is_priced=False), context.edition.panel.pushed(roll)]
        for move in self._dry_runs.on_offer(both if roll.pool else ()):
            address = self._pool_address(draft, move.key)
            if move.label:
                yield Button(move.label, address)
            else:
                dice = context.edition.dice_in(roll, character)
                label = say_count("Roll {count} die", "Roll {count} dice", dice)
                yield Button(label, address, ButtonStyle.primary)

    def _option(self, term: Term) -> tuple[str, str]:
        label = f"{term.text[:90]} · {self._character.measure(term.trait)}"
        return panel.tag_of_term(term), label

    def _on_offer(self, place: str) -> Iterator[Move]:
        context, character = self._context, self._character
        return self._dry_runs.on_offer(panel.candidates(context, character, place))

    def _buttons(self, place: str) -> list[Button]:
        return [
            Button(
                move.label[:80],
                PanelMove(*self._sheet_page, place, panel.tag_of(move.key)),
                ButtonStyle.danger if move.kills else ButtonStyle.secondary,
            )
            for move in self._on_offer(place)
        ]

    def _menu(self, place: str, prompt: str, start: int = 0) -> list[Menu]:
        """Return the menu of a place's moves, unless none is on offer."""
        context, character = self._context, self._character
        listed = islice(enumerate(panel.candidates(context, character, place)), start, None)
        offered = (
            (at, (panel.tag_of(move.key), move.label[:100]))
            for at, candidate in listed
            for move in self._dry_runs.on_offer([candidate])
        )
        options = _page(offered, start)
        return [Menu(prompt, PanelMove(*self._sheet_page, place), options)] if options else []


def _page(numbered: Iterable[tuple[int, tuple[str, str]]], start: int) -> Options:
    """Return one page of a menu. Its last option leads to the next page, or back to the first."""
    taken = list(islice(numbered, MENU_OPTIONS + 1))
    options = [option for _, option in taken]
    if not start and len(options) <= MENU_OPTIONS:
        return options
    room = MENU_OPTIONS - 1
    if len(options) > room:
        return [*options[:room], (f"{FROM}{taken[room][0]}", say("More…"))]
    return [*options, (f"{FROM}0", say("Back to the first…"))]


def _across_a_phone(buttons: Sequence[Button]) -> list[list[Button]]:
    """Fill each row with as many buttons as a phone shows without wrapping it.

    If that takes more rows than a message has, put five in each and let them wrap.
    """
    rows: list[list[Button]] = []
    for button in buttons:
        if rows and _width([*rows[-1], button]) <= LETTERS_ACROSS:
            rows[-1].append(button)
        else:
            rows.append([button])
    if len(rows) <= BUTTON_ROWS:
        return rows
    return [list(buttons[at : at + 5]) for at in range(0, len(buttons), 5)]


def _width(row: Iterable[Button]) -> int:
    return sum(len(button.label) + BUTTON_MARGINS for button in row)
