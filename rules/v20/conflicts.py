"""V20 initiative."""

from rules.model.actions import JoinConflict
from rules.model.play import Play
from rules.model.pool import total
from rules.model.sheet import ConflictPlace
from rules.shared.conflicts import require_free_to_join
from rules.text.language import phrase, say
from rules.text.refusals import Mistake
from rules.v20.character import V20Character
from rules.v20.pool import bonuses

ORDER = phrase("The lowest initiative declares first, and the highest acts first.")


def join(play: Play[V20Character], action: JoinConflict) -> None:
    """Roll initiative: a die plus Dexterity and Wits, less the wound penalty.

    A tie goes to the higher rating. It stands for the whole conflict, except by a house rule.
    """
    character, place = play.character, play.character.standing.conflict
    if action.stance:
        raise Mistake(say("Stances belong to V5. Join without one to roll initiative."))
    require_free_to_join(character, play.scene)
    if place and place.rank and not play.scene.storyteller:
        reason = phrase(
            "{name} has already rolled initiative. Only a Storyteller can roll it again."
        )
        raise Mistake(say(reason, name=character.name))

    parts = [(trait, character.rating(trait)) for trait in ("dexterity", "wits")]
    parts += bonuses(character, ["dexterity"])
    level, penalty = character.health_level
    if penalty:
        parts.append((level, -penalty))
    rating, die = total(parts), play.d10()
    play.change(conflict=ConflictPlace(channel=play.scene.channel, rank=(die + rating, rating)))
    play.explain("sum", parts=(("die", die), *parts))
    play.note("initiative", total=die + rating)
