"""Changes to a character that are the same in every edition and need no dice."""

import re
from collections.abc import Callable

from rules.basics import limits
from rules.basics.refusals import Mistake
from rules.basics.text import limited
from rules.basics.tidying import tidy
from rules.core.actions import Import, Rename, Restore, Retire, Transfer, WriteStory
from rules.core.character import Character
from rules.core.chronicle import Span
from rules.core.play import C, Play
from rules.sheet.editing import report_edit, story_lines

_LINK = re.compile(r"https://(?:[a-z0-9-]+\.)+[a-z]{2,}(?::\d{1,4})?(?:[/?][!-~]*)?", re.IGNORECASE)


def good_name(name: str) -> str:
    if not name:
        raise Mistake("A name needs at least one visible character.")
    return limited(name, limits.NAME_LENGTH, "A name")


def is_picture_link(text: str) -> bool:
    """Discord refuses a whole message over one malformed link."""
    return len(text) <= limits.LINK_LENGTH and _LINK.fullmatch(text) is not None


def paragraphs(text: str) -> str:
    """A description as it is kept: tidy lines, with at most one empty line between two."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(tidy, text.splitlines()))).strip()


def rename(play: Play[Character], action: Rename) -> None:
    old = play.character.name
    play.change(name=good_name(action.name))
    play.note("Renamed", f"{old} is now {action.name}.", private=play.character.is_npc)


def retire(play: Play[C], _: Retire, expire: Callable[[Play[C], Span], None]) -> None:
    """The clock passes the retired by, so what it would have ended ends now."""
    if play.character.conflict and not play.scene.storyteller:
        raise Mistake("Only a Storyteller can retire a character in the middle of a conflict.")
    expire(play, "scene")
    expire(play, "night")
    play.change(retired=True, conflict=None, frenzy="")
    way_back = "The sheet and its history are kept. `/character restore` brings them back."
    play.note("Retired", way_back, private=play.character.is_npc)


def restore(play: Play[Character], _: Restore) -> None:
    if not play.character.retired:
        raise Mistake(f"{play.character.name} is not retired.")
    play.change(retired=False)
    play.note("Back in play", private=play.character.is_npc)


def transfer(play: Play[Character], action: Transfer) -> None:
    if action.player == play.character.player:
        raise Mistake(f"{play.character.name} is already theirs.")
    play.character = play.character.but(player=action.player).fitted()
    play.note("Now an NPC" if action.player is None else "Handed to a new player")


def write_story(play: Play[Character], action: WriteStory) -> None:
    before = play.character
    parts = {part: _story_part(part, text) for part, text in action.parts.items()}
    play.change(story=before.story.but(**parts))
    report_edit(play, before)


def _story_part(part: str, text: str) -> str | list[str]:
    if part == "portrait":
        if text.strip() and not is_picture_link(text.strip()):
            raise Mistake("A portrait is a link to a picture, starting with `https://`.")
        return text.strip()
    if part == "description":
        return limited(paragraphs(text), limits.STORY_LENGTH, "A description")
    return story_lines(part, [line for line in map(tidy, text.splitlines()) if line])


def take_in(play: Play[C], action: Import) -> None:
    """A new character takes the whole file. One in play takes its ratings, and keeps its state."""
    before, sheet = play.character, action.sheet
    fields = sheet.portable_fields() if action.new else sheet.RATINGS - action.keep
    play.change(**{field: getattr(sheet, field) for field in fields - {"name"}})
    if not action.new:
        written = {part: text for part, text in sheet.story if text}
        play.change(story=before.story.but(**written))
    play.character = play.character.fitted()
    if action.new:
        play.note(f"Imported from {action.source}", *action.remarks, private=True, shifts=())
    else:
        play.character = play.character.collapsed(before)
        report_edit(play, before, f"Imported from {action.source}.", *action.remarks)
