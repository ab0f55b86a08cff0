"""The order of a V5 conflict."""

from rules.core.actions import JoinConflict, Stance
from rules.core.character import Place
from rules.core.play import Play
from rules.table.clock import require_free_to_join
from rules.v5.sheet.character import V5Character

STANCES: dict[Stance, str] = {
    "engaged": "Engaged in melee",
    "ranged": "At range",
    "closing": "Closing to melee",
    "other": "Taking another action",
}
ORDER = "Melee, ranged, closing, then the rest. Ties go by Composure + Awareness."


def join(play: Play[V5Character], action: JoinConflict) -> None:
    """Joining again changes the stance."""
    character, stance = play.character, action.stance or "other"
    require_free_to_join(character, play.scene)
    alertness = character.rating("Composure") + character.rating("Awareness")
    rank = (-list(STANCES).index(stance), alertness)
    play.change(
        conflict=Place(channel=play.scene.channel, rank=rank, label=STANCES[stance].lower())
    )
    play.change(scene=play.scene.channel)
    play.note("In the conflict", f"{STANCES[stance]}.")
