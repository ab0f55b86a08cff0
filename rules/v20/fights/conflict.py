"""V20 initiative."""

from rules.basics.language import phrase, say
from rules.basics.refusals import Mistake
from rules.core.actions import JoinConflict
from rules.core.play import Play
from rules.core.pool import total
from rules.core.sheets.standing import Place
from rules.table.conflict import require_free_to_join
from rules.v20.rolls.body import bonuses
from rules.v20.sheet.character import V20Character

ORDER = phrase("Declare from the bottom up, and act from the top down.")


def join(play: Play[V20Character], action: JoinConflict) -> None:
    """A die plus Dexterity and Wits, less wounds. A tie goes to the higher rating.

    Ruling: it is rolled once for the whole conflict.
    """
    character, place = play.character, play.character.standing.conflict
    if action.stance:
        raise Mistake(say("Stances belong to V5. Join without one to roll initiative."))
    require_free_to_join(character, play.scene)
    if place and place.rank and not play.scene.storyteller:
        reason = phrase("{name} has an initiative. Only a Storyteller rolls it again.")
        raise Mistake(say(reason, name=character.name))

    parts = [(trait, character.rating(trait)) for trait in ("dexterity", "wits")]
    parts += bonuses(character, ["dexterity"])
    level, penalty = character.health_level
    if penalty:
        parts.append((level, -penalty))
    rating, die = total(parts), play.d10()
    play.change(conflict=Place(channel=play.scene.channel, rank=(die + rating, rating)))
    play.explain("sum", parts=(("die", die), *parts))
    play.note("initiative", total=die + rating)
