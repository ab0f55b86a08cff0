"""Wounds to Health and Willpower, and crippling injuries."""

from rules.model.actions import Action, TrackName
from rules.model.events import Wound
from rules.model.play import Play
from rules.shared.final_death import meet_final_death
from rules.v5.character import V5Character
from rules.v5.sheet import INJURIES


class Injury(Action):
    ID = "injury"


def wound(play: Play[V5Character], amount: int, harm: str, track: TrackName = "health") -> None:
    """Mark damage that nothing more will lessen."""
    was_down = play.character.is_down
    before = play.character.health if track == "health" else play.character.willpower
    after = before.marked(harm, amount)
    play.change(**after.fields)
    if after != before.marked(harm, min(amount, before.undamaged)):
        play.explain("boxes_turn_aggravated")
    if amount and after.is_destroyed:
        if track == "willpower":
            play.remark("breakdown")
        else:
            _fall(play, for_good=harm == "aggravated" and before.is_destroyed)
    elif play.character.sheet.kind == "mortal" and play.character.is_down and not was_down:
        play.remark("out_but_alive")
    play.tell(Wound(track=track, harm=harm, amount=amount))


def injury(play: Play[V5Character], _: Injury) -> None:
    """Roll a die plus the Aggravated boxes on the table of injuries. Past its end they fall."""
    character = play.character
    die = play.d10()
    aggravated = character.health.aggravated
    play.explain("injury_total", die=die, aggravated=aggravated, total=die + aggravated)
    if not character.health.is_full:
        play.explain("injury_is_for_the_impaired")
    row = next((row for row in INJURIES if die + aggravated <= row.highest), None)
    if row is None:
        _fall(play, for_good=False)
    elif row.lasts and row.id not in character.state.injuries:
        play.change(injuries=(*character.state.injuries, row.id))
    play.note("injured", injury=row.id if row else "mortal_blow", dice=(die,))


def _fall(play: Play[V5Character], *, for_good: bool) -> None:
    """Put a vampire in torpor, or anyone else in a coma, when Health is all Aggravated.

    `for_good` means that it was so already and more Aggravated has come, which is a vampire's Final
    Death.
    """
    if not play.character.is_vampire:
        play.change(unconscious=True)
        play.remark("coma_or_death")
    elif for_good:
        if meet_final_death(play):
            play.remark("death_in_torpor")
    elif not play.character.state.torpor:
        play.change(torpor=True)
        play.remark("body_gives_out")
