"""Weaknesses that mount as a vampire goes without something, such as home soil."""

from rules.basics.language import say
from rules.basics.refusals import Mistake
from rules.core.actions import FollowUp
from rules.core.play import Play
from rules.v20.sheet.character import V20Character
from rules.v20.sheet.parts import WORST_PRIVATION, Waking

ANSWERS = ("privation_mounts", "privation_ends")


def ask(play: Play[V20Character]) -> None:
    """Only the table knows how the day went. Everyone sees a button, so an NPC has none."""
    character = play.character
    if not character.weakness.mounts:
        return
    play.explain("clan_weakness", of=character.weakness.id)
    if not character.is_npc:
        play.change(waking=Waking(id=play.scene.moment, secret=play.secret))


def answer(play: Play[V20Character], action: FollowUp) -> None:
    """Once for each waking. With no answer, the count stays as it is."""
    character, waking = play.character, play.character.now.waking
    if waking is None or waking.id != action.roll or not character.weakness.mounts:
        raise Mistake(say("That has been settled already, or its moment has passed."))
    play.secret = waking.secret
    if action.choice == "privation_mounts":
        play.change(waking=None, privation=min(WORST_PRIVATION, character.state.privation + 1))
        play.note("weakness_mounts")
    else:
        play.change(waking=None, privation=0)
        play.note("weakness_eases")
