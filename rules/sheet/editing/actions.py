"""The two actions that carry sheet text."""

from pydantic import Field

from rules.core.actions import Action, Words
from rules.core.sheets.gear import Gear
from rules.core.sheets.parts import Kind


class Edit(Action):
    ID, EDITS_SHEET = "edit", True
    text: str = ""
    pasted: bool = False  # copied from notes, where a dash only separates
    replaces: tuple[str, ...] = ()  # traits that the text lists in full, so one left out is gone
    confirmed: bool = False  # unknown names are custom traits
    values: dict[str, Words] = Field(default_factory=dict)  # from options or a form, by setting id


class Create(Edit):
    ID = "create"
    name: Words
    kind: Kind | None = None
    player: int | None
    usual: str = ""  # a stock antagonist's sheet text, which gives way to all that is typed
    gear: tuple[Gear, ...] = ()
