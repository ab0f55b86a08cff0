"""The editions by name, and the rule that answers each action in each."""

from functools import cache, partial
from typing import Annotated, Any

from pydantic import Field

from rules.basics.language import phrase, say
from rules.basics.refusals import Mistake
from rules.core.actions import Action
from rules.core.chronicles.chronicle import EditionName
from rules.core.edition import Edition, Rule
from rules.reading.pools.text import has_at_sign
from rules.sheet import editing, gear, importing, macros, story, undo, upkeep
from rules.sheet.xp import experience, session_xp
from rules.table import bonds, clock, conflict, joining
from rules.together import share
from rules.v5.edition import V5
from rules.v5.sheet.character import V5Character
from rules.v20.edition import V20
from rules.v20.sheet.character import V20Character

EDITIONS: dict[EditionName, Edition[Any]] = {"v5": V5, "v20": V20}

AnyCharacter = Annotated[V5Character | V20Character, Field(discriminator="edition")]


def rule_for(edition: Edition[Any], action: Action) -> Rule:
    rule = _rules_of(edition).get(type(action))
    if rule is None:
        instead = edition.instead.get(action.ID, phrase("That belongs to the other edition."))
        raise Mistake(say("This chronicle plays {edition}.", edition=edition.title), say(instead))
    return rule


def action_called(edition: Edition[Any], key: str) -> type[Action] | None:
    return next((action for action in _rules_of(edition) if key == action.ID), None)


def edition_of_numbers(pool: str) -> EditionName:
    """With no chronicle to say, `7@6` is V20 and any other pool is V5."""
    return "v20" if has_at_sign(pool) else "v5"


@cache
def _rules_of(edition: Edition[Any]) -> dict[type[Action], Rule]:
    """Those that every edition shares, and then its own."""
    return {
        editing.Create: editing.create,
        editing.Edit: editing.edit,
        importing.Import: importing.import_character,
        story.WriteStory: story.write_story,
        upkeep.Rename: upkeep.rename,
        upkeep.Retire: partial(upkeep.retire, edition),
        upkeep.Restore: upkeep.restore,
        upkeep.Transfer: upkeep.transfer,
        gear.AddGear: partial(gear.add, edition),
        gear.RemoveGear: gear.remove,
        undo.Undo: undo.undo,
        macros.SaveMacro: partial(macros.save, edition),
        macros.DeleteMacro: macros.delete,
        experience.AwardXp: experience.award,
        session_xp.SessionXp: session_xp.award,
        experience.SpendXp: partial(experience.spend, edition),
        clock.Appear: clock.appear,
        clock.EndTurn: clock.end_turn,
        clock.PassTime: partial(clock.pass_time, edition),
        conflict.LeaveConflict: conflict.leave,
        conflict.Engage: conflict.engage,
        conflict.OrderDefence: conflict.order_defence,
        share.Lose: share.lose,
        **bonds.RULES,
        **joining.RULES,
        **edition.rules,
    }
