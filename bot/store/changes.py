"""What one step of play leaves in the ledger, besides its events."""

from typing import Literal, NamedTuple

from rules.core.actions import Create, Import, Undo
from rules.core.events import RouseCheck
from rules.core.resolve import Step

# Only a "change" can be undone, and never across a "clock" (a turn or scene) or a "dawn".
Kind = Literal["created", "change", "record", "clock", "dawn", "undo"]

# They change with nearly every roll and mean nothing afterwards.
UNRECORDED = frozenset(("last_roll", "scene"))
_LEFT_OUT = dict.fromkeys(UNRECORDED)
_NOT_WORTH_UNDOING = frozenset(("turn", "conflict", "has_played"))


class Change(NamedTuple):
    kind: Kind = "record"
    acted: bool = False  # rolled, spent or fed, and so played this session
    rolled: bool = False
    secret: int | None = None
    undoes: int | None = None
    before: str = "{}"  # the fields that changed, as JSON
    after: str = "{}"


def creates(step: Step) -> bool:
    return isinstance(step.action, Create) or (isinstance(step.action, Import) and step.action.new)


def change_of(step: Step) -> Change:
    action, new = step.action, creates(step)
    old, now = {} if new else step.before.__dict__ | _LEFT_OUT, step.character.__dict__ | _LEFT_OUT
    changed = set() if old == now else {key for key in now if old.get(key, ...) != now[key]}
    changed -= UNRECORDED
    before = after = "{}"
    if changed:
        after = step.character.model_dump_json(include=changed)
        before = before if new else step.before.model_dump_json(include=changed)
    if new and isinstance(action, Import):
        before = '{"retired":true}'  # so undoing the import takes the character out of play
    undoes = action.entry if isinstance(action, Undo) else None
    acted = action is not None and action.acts and not step.is_behind_the_screen
    return Change(_kind(step, changed), acted, step.rolled, step.secret, undoes, before, after)


def _kind(step: Step, changed: set[str]) -> Kind:
    if isinstance(step.action, Create):
        return "created"
    if isinstance(step.action, Undo):
        return "undo"
    if step.action and step.action.MOVES_CLOCK:
        return "clock"
    paid = any(isinstance(event, RouseCheck) for event in step.events)
    return "change" if paid or changed - _NOT_WORTH_UNDOING else "record"
