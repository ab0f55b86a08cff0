"""Who hears what of a change made by hand."""

from rules.core.changes import rating_changes, starting_changes
from rules.core.character import Character
from rules.core.events import Audience, Fact
from rules.core.play import C, Play


def report_edit(play: Play[C], before: Character, *remarks: Fact) -> None:
    """Trackers are the table's business, and ratings the player's own."""
    after = play.character
    trackers, ratings = play.take_changes(), rating_changes(before, after)
    if not after.standing.has_played:  # a starting Humanity is as private as the other ratings
        starting = starting_changes(before, after)
        trackers = tuple(change for change in trackers if change not in starting)
        ratings += starting

    pass_on(play, *remarks)
    if ratings or (trackers and remarks):
        play.report(*ratings)
        play.note("sheet_updated", Audience.OWNER)
    elif not trackers:
        play.note("nothing_changed", Audience.OWNER)
    if trackers:
        play.report(*trackers)
        play.note("edited_by_hand", Audience.TABLE_UNLESS_NPC)


def pass_on(play: Play[C], *remarks: Fact) -> None:
    for remark in remarks:
        play.remark(remark.id, **remark.values)
