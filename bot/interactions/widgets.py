"""Buttons, menus and forms as discord.py sends them, with each label cut to Discord's limit."""

from typing import Any

import discord
from discord import ui

from bot.render.replies import Blank, Controls, Form, Menu

# Discord refuses a whole message for one of these that is too long.
BUTTON_LENGTH, PLACEHOLDER_LENGTH, OPTION_LENGTH = 80, 150, 100
FORM_LABEL_LENGTH, HINT_LENGTH = 45, 100


def view(controls: Controls, ending: str) -> ui.View:
    """Build a message's buttons and menus. `ending` follows the address of each."""
    view = ui.View(timeout=None)
    for number, row in enumerate(controls):
        if isinstance(row, Menu):
            view.add_item(
                ui.Select(
                    custom_id=f"{row.address}{ending}",
                    placeholder=_cut(row.placeholder, PLACEHOLDER_LENGTH),
                    options=_menu_options(row),
                    max_values=row.most,
                    row=number,
                )
            )
            continue
        for button in row:
            view.add_item(
                ui.Button(
                    custom_id=f"{button.address}{ending}",
                    label=_cut(button.label, BUTTON_LENGTH),
                    style=button.style,
                    disabled=button.disabled,
                    row=number,
                )
            )
    view.stop()  # so discord.py keeps nothing; `bot.interactions.routing` answers by address
    return view


def modal(form: Form, unique: str) -> ui.Modal:
    modal = ui.Modal(title=_cut(form.title, FORM_LABEL_LENGTH), custom_id=unique)
    for blank in form.blanks:
        label, hint = _cut(blank.label, FORM_LABEL_LENGTH), _cut(blank.hint, HINT_LENGTH)
        modal.add_item(ui.Label(text=label, description=hint or None, component=_input(blank)))
    modal.stop()  # it is answered by its address, so it outlives a restart
    return modal


def _input(blank: Blank) -> ui.Item[Any]:
    if blank.picks_channel:
        return ui.ChannelSelect(
            custom_id=blank.key,
            channel_types=[discord.ChannelType.text, discord.ChannelType.news],
            default_values=[_default_channel(key) for key in blank.text.split()],
            required=False,
            min_values=0,
        )
    if blank.choices:
        picked = blank.text.split()  # as `Request.filled_in` gives them
        options = [_option(value, label, picked=value in picked) for value, label in blank.choices]
        return ui.Select(
            custom_id=blank.key,
            options=options,
            required=blank.required,
            min_values=1 if blank.required else 0,
            max_values=blank.most,
        )
    return ui.TextInput(
        custom_id=blank.key,
        default=blank.text or None,
        style=discord.TextStyle.paragraph if blank.long else discord.TextStyle.short,
        max_length=blank.most,
        required=blank.required,
    )


def _default_channel(key: str) -> discord.SelectDefaultValue:
    # Discord's schema wants the id as a string, and `discord.Object` would make it a number.
    sort = discord.SelectDefaultValueType.channel
    return discord.SelectDefaultValue(id=key, type=sort)  # type: ignore[arg-type]


def _menu_options(menu: Menu) -> list[discord.SelectOption]:
    options = [_option(value, label) for value, label in menu.options]
    for option, note in zip(options, menu.notes, strict=False):
        option.description = _cut(note, OPTION_LENGTH) or None
    return options


def _option(value: str, label: str, *, picked: bool = False) -> discord.SelectOption:
    return discord.SelectOption(label=_cut(label, OPTION_LENGTH), value=value, default=picked)


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
