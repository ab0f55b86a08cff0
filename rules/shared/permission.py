"""The one check of whether a character may act, and whether their sheet may be changed."""

from rules.model.actions import Action, Forget, Learn
from rules.model.character import Character
from rules.model.edition import Rule
from rules.model.play import Play, Scene
from rules.shared import approval, builder, characters, clock, editing, imports, story, undo
from rules.shared.approval import approved_parts, has_fixed_ratings
from rules.shared.coterie import SetCoterie
from rules.shared.gear import AddGear, RemoveGear
from rules.shared.macros import DeleteMacro, SaveMacro
from rules.shared.xp import PRICED_BY_STORYTELLERS, SpendXp, WithdrawRequest
from rules.text.common_refusals import SHEETS_ARE_LOCKED, STORYTELLER_SETS_FINAL_DEATH
from rules.text.language import say
from rules.text.refusals import Mistake

# These may or may not touch a rating, so each is tried on a copy. None of them rolls.
_DRY_RUN_RULES: dict[type[Action], Rule] = {
    editing.Edit: editing.edit,
    imports.Import: imports.import_character,
    story.WriteStory: story.write_story,
    undo.Undo: undo.undo,
    characters.Rename: characters.rename,
    characters.Restore: characters.restore,
    characters.Transfer: characters.transfer,
}

# What can be done to a character who waits for approval. Everything else is play, so that a new
# action is refused until somebody decides otherwise.
_BEFORE_APPROVAL: tuple[type[Action], ...] = (
    *_DRY_RUN_RULES,
    *(characters.Retire, Learn, Forget, AddGear, RemoveGear, SaveMacro, DeleteMacro, SpendXp),
    *(approval.Submit, builder.FillIn, WithdrawRequest, clock.PassTime, SetCoterie),
)


def require_may_act(character: Character, scene: Scene, *, conscious: bool = True) -> None:
    """Refuse unless a character is in play, approved and, where it matters, able to move.

    Every action is checked here by `require_allowed`. A command that involves a character before
    any action, such as a challenge or a post, calls this first.
    """
    _require_in_play(character)
    if approval.needs_approval(scene.chronicle, character):
        raise approval.not_approved_error(character)
    if conscious:
        clock.require_able(character)


def require_allowed(action: Action, character: Character, scene: Scene) -> None:
    """Refuse an action that this character cannot take, or this user may not do to them."""
    if not action.WHILE_RETIRED:
        _require_in_play(character)
    if action.acts or action.NEEDS_WAKEFULNESS:
        can_be_helped = action.WHILE_UNCONSCIOUS and not character.state.torpor
        require_may_act(character, scene, conscious=not can_be_helped)
    if scene.storyteller:
        return
    is_play = not isinstance(action, _BEFORE_APPROVAL)
    if is_play and approval.needs_approval(scene.chronicle, character):
        raise approval.not_approved_error(character)
    if has_fixed_ratings(scene.chronicle, character):
        _require_ratings_unchanged(action, character, scene)
    if action.EDITS_SHEET and scene.chronicle.locked_sheets:
        raise Mistake(say(SHEETS_ARE_LOCKED))


def require_right_to_result(play: Play[Character]) -> None:
    """Refuse a player's step that lifted torpor or a stake, or that began or lifted Final Death."""
    if play.scene.storyteller:
        return
    was = play.before.state
    now = play.character.state
    if (was.torpor and not now.torpor) or (was.final_death and not now.final_death):
        raise Mistake(say("Only a Storyteller can end torpor or reverse Final Death."))
    if was.staked and not now.staked:
        raise Mistake(say("Only a Storyteller can remove a stake."))
    is_edit = type(play.action) is editing.Edit
    if is_edit and now.final_death and not was.final_death:
        raise Mistake(say(STORYTELLER_SETS_FINAL_DEATH))


def _require_in_play(character: Character) -> None:
    if character.retired:
        raise Mistake(
            say("{name} is retired. `/character restore` brings them back.", name=character.name)
        )


def _require_ratings_unchanged(action: Action, character: Character, scene: Scene) -> None:
    """Refuse a player who would change an approved character's ratings, or set a price."""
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
    """Say whether an action would change the ratings that approval protects.

    Ruling: a player may take back their own purchase, since the XP comes back with it.
    """
    if isinstance(action, undo.Undo) and any(each.id == "xp_spent" for each in action.what):
        return False
    rule = _DRY_RUN_RULES.get(type(action))
    if rule is None:
        return action.EDITS_SHEET
    trial = Play(character, scene, lambda: 6)
    rule(trial, action)
    return approved_parts(trial.character) != approved_parts(character)
