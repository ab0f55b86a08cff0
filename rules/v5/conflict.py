"""The order of a V5 conflict."""

from typing import get_args

from rules.actions import JoinConflict, Stance
from rules.character import Place
from rules.play import Play
from rules.v5.character import V5Character

ORDER = "Engaged melee, then ranged, closing to melee and the rest. Ties: Composure + Awareness."


def join(play: Play[V5Character], action: JoinConflict) -> None:
    """Joining again changes the stance."""
    character, stance = play.character, action.stance or "other"
    alertness = character.rating("Composure") + character.rating("Awareness")
    rank = (-get_args(Stance).index(stance), alertness)
    play.change(conflict=Place(channel=play.scene.channel, rank=rank, label=stance))
    play.note("In the conflict", f"Stance: {stance}.")
