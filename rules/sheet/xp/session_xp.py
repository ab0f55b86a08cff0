"""The experience that a session's end pays."""

from rules.core.character import Character
from rules.core.play import Play
from rules.sheet.xp import experience


class SessionXp(experience.AwardXp):
    """Its reason is a number, so that the ledger can word it in any language."""

    session: int


def award(play: Play[Character], action: SessionXp) -> None:
    play.remark("for_session", session=action.session)
    experience.award(play, action)
