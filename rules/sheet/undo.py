"""Taking a change back: who may, and what is put back."""

from typing import Any, NamedTuple

from rules.core.actions import Undo
from rules.core.changes import rating_shifts
from rules.core.character import Character, Turn
from rules.core.play import Play, Scene

_STANDS = ("conflict", "has_played")  # they did act, whatever is taken back


class Latest(NamedTuple):
    """A character's latest change, as the ledger has it."""

    user: int
    rolled: bool
    acted: bool
    acted_since: bool
    before: dict[str, Any]  # the fields that it changed
    after: dict[str, Any]


def reserved_now(character: Character, scene: Scene) -> str | None:
    """What only a Storyteller may do here, whichever change is the latest."""
    if scene.chronicle.strict:
        return "undo in a Strict chronicle"
    if character.debts(lambda _: True):  # rolling it would close their reroll
        return "undo while a check is owed"
    return None


def reserved(latest: Latest, character: Character, scene: Scene) -> str | None:
    """What only a Storyteller may do, if undoing this change is that."""
    if latest.user != scene.user or latest.rolled:
        return "undo what rolled dice, or what someone else did"
    if (latest.acted or "woke_on" in latest.before) and latest.acted_since:
        return "refund a spend that a later roll has had the use of"
    locked = {*character.RATINGS, "retired", "name", "story"}
    if scene.chronicle.locked_sheets and locked & set(latest.before):
        return "undo a change to a locked sheet"
    return None


def put_back(latest: Latest, character: Character) -> dict[str, Any]:
    fields = {field: was for field, was in latest.before.items() if field not in _STANDS}
    for tracker in character.SETTINGS:  # what has been paid since stays paid
        if tracker.sort == "tracker" and tracker.field in fields and tracker.field in latest.after:
            since = getattr(character, tracker.field) - latest.after[tracker.field]
            if since:
                most = tracker.most(character)
                fields[tracker.field] = max(0, min(most, fields[tracker.field] + since))
    if "turn" in fields:
        turns = (Turn.model_validate(each["turn"]) for each in (latest.before, latest.after))
        fields["turn"] = character.turn.refunded(*turns)
    return fields


def undo(play: Play[Character], action: Undo) -> None:
    before = play.character
    play.secret = action.roller
    play.change(**action.fields)
    if play.character.retired:
        play.change(conflict=None)
    play.note(
        "Undone",
        f"Taken back: {action.what}.",
        "The character is now retired." * (play.character.retired > before.retired),
        private=action.private,
    )
    if ratings := rating_shifts(before, play.character):
        play.note("Sheet restored", shifts=ratings, private=True)
