"""What the actor may do, and know."""

from bot.services.context import Context
from rules.model.character import Character
from rules.resolve import dry_run
from rules.shared import permission
from rules.shared.story import WriteStory
from rules.text.language import say
from rules.text.refusals import Mistake


def require_storyteller(context: Context, refusal: str) -> None:
    """Refuse anyone but a Storyteller, with the sentence `refusal`."""
    if not context.actor.runs(context.chronicle):
        raise Mistake(refusal, say("`/chronicle info` lists the Storytellers."))


def may_play(context: Context, player: int | None) -> bool:
    return player == context.actor.id or context.is_storyteller


def is_locked_out(context: Context) -> bool:
    """Say whether locked sheets stop the actor from making or editing one."""
    return context.here is not None and context.here.locked_sheets and not context.is_storyteller


def require_editable(context: Context, character: Character) -> None:
    """Refuse a sheet that the actor may not edit, before they have filled in a form."""
    dry_run(WriteStory(parts={}), character, context.scene())


def require_may_act(context: Context, character: Character, *, conscious: bool = True) -> None:
    """Refuse a command that would involve a character who cannot take part in play."""
    permission.require_may_act(character, context.scene(), conscious=conscious)
