"""V20 initiative."""

from rules.basics.refusals import Mistake
from rules.core.actions import JoinConflict
from rules.core.character import Place
from rules.core.play import Play
from rules.table.clock import fights_in, require_free_to_join
from rules.v20.character import V20Character
from rules.v20.roll import bonuses

ORDER = "Declare from the bottom up, and act from the top down."


def join(play: Play[V20Character], action: JoinConflict) -> None:
    """A die plus Dexterity and Wits, rolled once. A tie goes to the higher rating."""
    character, channel = play.character, play.scene.channel
    if action.stance:
        raise Mistake("Stances belong to V5. Join without one to roll initiative.")
    require_free_to_join(character, play.scene)
    rolled = character.conflict and character.conflict.rank and fights_in(character, channel)
    if rolled and not play.scene.storyteller:
        raise Mistake(f"{character.name} has an initiative. Only a Storyteller rolls it again.")
    parts = [(trait, character.rating(trait)) for trait in ("Dexterity", "Wits")]
    parts += bonuses(character, ["Dexterity"])
    level, penalty = character.health_level
    rating = sum(dots for _, dots in parts) - penalty
    die = play.d10()
    label = f"initiative {die + rating}"
    play.change(conflict=Place(channel=channel, rank=(die + rating, rating), label=label))
    arithmetic = " + ".join(f"{name} {dots}" for name, dots in [("Die", die), *parts])
    wounds = f" - {level} {penalty}" if penalty else ""
    play.note(label.capitalize(), workings=(arithmetic + wounds,))
