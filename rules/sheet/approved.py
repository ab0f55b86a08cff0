"""What a player may not do to a sheet in a chronicle that approves characters."""

from rules.basics.language import say
from rules.basics.refusals import Mistake
from rules.core.actions import Action
from rules.core.character import Character
from rules.core.edition import Rule
from rules.core.play import Play, Scene
from rules.sheet import editing, importing, story, undo, upkeep
from rules.sheet.xp.experience import PRICED_BY_STORYTELLERS, SpendXp
from rules.table.joining import is_fixed, ratings

# These may or may not touch a rating, so each is tried on a copy. None of them rolls.
_TRIED: dict[type[Action], Rule] = {
    editing.Edit: editing.edit,
    importing.Import: importing.import_character,
    story.WriteStory: story.write_story,
    undo.Undo: undo.undo,
    upkeep.Rename: upkeep.rename,
    upkeep.Restore: upkeep.restore,
    upkeep.Transfer: upkeep.transfer,
}


def require_allowed(action: Action, character: Character, scene: Scene) -> None:
    if not scene.storyteller and is_fixed(scene.chronicle, character):
        _require_ratings_kept(action, character, scene)


def _require_ratings_kept(action: Action, character: Character, scene: Scene) -> None:
    if isinstance(action, SpendXp) and action.cost is not None:
        raise Mistake(say(PRICED_BY_STORYTELLERS))
    if _changes_ratings(action, character, scene):
        raise Mistake(
            say(
                "{name} is approved, so ratings, merits, powers and gear change only with "
                "`/xp spend` or by a Storyteller. Trackers, story and macros are still yours.",
                name=character.name,
            )
        )


def _changes_ratings(action: Action, character: Character, scene: Scene) -> bool:
    """Ruling: a player may take back their own purchase, since the XP comes back with it."""
    if isinstance(action, undo.Undo) and any(each.id == "xp_spent" for each in action.what):
        return False
    rule = _TRIED.get(type(action))
    if rule is None:
        return action.EDITS_SHEET
    trial = Play(character, scene, lambda: 6)
    rule(trial, action)
    return ratings(trial.character) != ratings(character)
