"""The order of a V5 conflict."""

from rules.model.actions import JoinConflict, Stance
from rules.model.play import Play
from rules.model.sheet import ConflictPlace
from rules.shared.conflicts import require_free_to_join
from rules.text.language import phrase
from rules.v5.character import V5Character

STANCES: tuple[Stance, ...] = ("engaged", "ranged", "closing", "other")
ORDER = phrase(
    "Those engaged in melee act first, then those at range, those closing to melee, "
    "and the rest. Composure + Awareness breaks ties."
)


def join(play: Play[V5Character], action: JoinConflict) -> None:
    """Join a conflict, ranked by stance and then by Composure + Awareness.

    Joining again changes the stance.
    """
    character = play.character
    stance = action.stance or "other"
    channel = play.scene.channel
    require_free_to_join(character, play.scene)
    alertness = character.rating("composure") + character.rating("awareness")
    place = ConflictPlace(channel=channel, rank=(-STANCES.index(stance), alertness), stance=stance)
    play.change(conflict=place, scene=channel, unseen=False)
    play.note("took_stance", stance=stance)
