"""The order of a V5 conflict."""

from rules.basics.language import phrase
from rules.core.actions import JoinConflict, Stance
from rules.core.play import Play
from rules.core.sheets.standing import Place
from rules.table.conflict import require_free_to_join
from rules.v5.sheet.character import V5Character

STANCES: tuple[Stance, ...] = ("engaged", "ranged", "closing", "other")
ORDER = phrase("Melee, ranged, closing, then the rest. Ties go by Composure + Awareness.")


def join(play: Play[V5Character], action: JoinConflict) -> None:
    """Joining again changes the stance."""
    character, stance, channel = play.character, action.stance or "other", play.scene.channel
    require_free_to_join(character, play.scene)
    alertness = character.rating("composure") + character.rating("awareness")
    place = Place(channel=channel, rank=(-STANCES.index(stance), alertness), stance=stance)
    play.change(conflict=place, scene=channel, unseen=False)
    play.note("took_stance", stance=stance)
