"""Taking a change back: who may, and what is put back."""

from typing import NamedTuple

from pydantic import Field

from rules.model.actions import Action
from rules.model.base import Patch, apply_patch
from rules.model.changes import rating_changes
from rules.model.character import Character
from rules.model.events import Audience, Fact
from rules.model.play import C, Play, Scene
from rules.model.sheet import Turn
from rules.text.language import say
from rules.text.refusals import Mistake

_LOCKED_FIELDS = {"sheet", "story", "name", "retired"}


class Latest(NamedTuple):
    """What the ledger knows of a character's latest change."""

    user: int  # who made it
    imposed: bool  # it was someone else's doing or a price, whoever pressed the button
    has_result: bool  # it rolled dice or settled a test, and that would stand
    relied_on: bool  # something has happened since that could have used it
    before: Patch


class Undo(Action):
    ID, WHILE_RETIRED = "undo", True
    entry: int = 0  # the ledger's entry that is taken back
    what: tuple[Fact, ...] = ()  # the headlines of its events
    rolls: tuple[Fact, ...] = ()  # the headlines of its rolls, which still stand
    before: Patch = Field(default_factory=dict)
    after: Patch = Field(default_factory=dict)
    roller: int | None = None  # who made a secret roll, whose undoing is secret too
    audience: Audience = Audience.TABLE
    out_of_sight: bool = False  # it was done in a channel that some readers here cannot read


def undo(play: Play[Character], action: Undo) -> None:
    """Take back a change, and report what was taken back and which rolls still stand."""
    was = play.character
    play.secret = action.roller
    play.character = with_change_reverted(was, action.before, action.after)
    if action.out_of_sight:
        play.remark("taken_back_elsewhere")
    else:
        if action.what or not action.rolls:
            play.remark("taken_back", what=action.what)
        if action.rolls:
            play.remark("roll_stands", what=action.rolls)
    if play.character.retired:
        play.change(conflict=None)
        if not was.retired:
            play.remark("now_retired")
    play.note("undone", action.audience)
    if ratings := rating_changes(was, play.character):
        play.report(*ratings)
        play.note("sheet_restored", Audience.OWNER)


def with_change_reverted(character: C, before: Patch, after: Patch) -> C:
    """Return the character without the change that took them from `before` to `after`.

    They still count as having played, and they stay in their conflict.
    """
    data = apply_patch(character.model_dump(mode="json", exclude={"now"}), before)
    earlier = character.model_validate(data | {"now": character.now}).but(
        has_played=character.standing.has_played, conflict=character.standing.conflict
    )
    for field, then in after.get("state", {}).items():  # what has been paid since stays paid
        setting = character.setting(field)
        if setting and setting.sort == "tracker" and field in before.get("state", {}):
            value = earlier.value_of(field) + character.value_of(field) - then
            earlier = earlier.but(**{field: max(0, min(setting.most(earlier), value))})
    if "now" in before:
        turns = (Turn.model_validate(side["now"]["turn"]) for side in (before, after))
        earlier = earlier.but(turn=_refund_spend(character.now.turn, *turns))
    return earlier


def require_right_to_undo(character: Character, scene: Scene) -> None:
    """Refuse a player any undo in a Strict chronicle, or while a check is owed."""
    if scene.storyteller:
        return
    if scene.chronicle.strict:
        raise _storyteller_only_error(say("Only a Storyteller can undo in a Strict chronicle."))
    if character.debts():  # rolling it would close their reroll
        raise _storyteller_only_error(
            say(
                "Only a Storyteller can undo while a Blood Surge's Rouse Check is still to be "
                "rolled."
            )
        )


def require_right_to_undo_this(latest: Latest, scene: Scene) -> None:
    """Let a player take back only their own act, and only while nothing has relied on it."""
    if scene.storyteller:
        return
    if latest.user != scene.user or latest.has_result:
        raise _storyteller_only_error(
            say(
                "Only a Storyteller can undo a change that involved dice, or that someone else "
                "made."
            )
        )
    if latest.imposed:
        raise _storyteller_only_error(
            say(
                "Only a Storyteller can undo a wound dealt by someone else, a cost that had to be "
                "paid, or a submission for approval."
            )
        )
    if latest.relied_on and not latest.before.keys() <= {"name", "macros"}:
        raise _storyteller_only_error(
            say("Only a Storyteller can undo that now, because later play may have relied on it.")
        )
    if scene.chronicle.locked_sheets and latest.before.keys() & _LOCKED_FIELDS:
        raise _storyteller_only_error(
            say("Only a Storyteller can undo a change to a locked sheet.")
        )


def _refund_spend(turn: Turn, before: Turn, after: Turn) -> Turn:
    """Return this turn without the one spend that took it from `before` to `after`."""
    if turn.began != after.began:
        return turn
    if before.began != after.began:
        before = Turn()
    left = {spend: n - after.count(spend) + before.count(spend) for spend, n in turn.used.items()}
    in_secret = {
        spend: n - after.in_secret.get(spend, 0) + before.in_secret.get(spend, 0)
        for spend, n in turn.in_secret.items()
    }
    return turn.but(
        used={spend: n for spend, n in left.items() if n > 0},
        in_secret={spend: n for spend, n in in_secret.items() if n > 0},
    )


def _storyteller_only_error(reason: str) -> Mistake:
    """Make the refusal of an undo that only a Storyteller may do."""
    return Mistake(reason, say("`/chronicle info` lists the Storytellers."))
