"""Who may see what. Every way out of the bot shows an event through `seen_by`."""

from typing import NamedTuple, TypeVar

from rules.model.events import Audience, Event, Rolled, RouseCheck

E = TypeVar("E", bound=Event)


class Reader(NamedTuple):
    user: int | None = None
    storyteller: bool = False
    notes_private_changes: bool = False  # it is told that there was one, and no more

    def knows(self, secret: int | None) -> bool:
        """Return whether they may be shown something that is a secret of this user."""
        return secret is None or self.storyteller or secret == self.user


TABLE = Reader()  # everyone in the channel
LOG = Reader(notes_private_changes=True)
STORYTELLER = Reader(storyteller=True)


class Whose(NamedTuple):
    """Whom an event is about."""

    player: int | None = None
    npc: bool = False
    secret: int | None = None  # the user that it stays with


def seen_by(reader: Reader, event: E, whose: Whose) -> E | None:
    """Return the event as this reader may know it, or None if they may not know of it at all."""
    if reader.storyteller:
        return event
    if not is_in_audience(reader, event.audience, whose):
        is_noted = reader.notes_private_changes and event.audience is Audience.OWNER
        if is_noted and reader.knows(whose.secret) and not whose.npc:
            return event.but(remarks=(), workings=(), changes=())
        return None
    tells_npc_ratings = whose.npc if event.of_npc is None else event.of_npc
    if tells_npc_ratings:
        event = _without_ratings(event)
    if isinstance(event, Rolled) and event.hidden_difficulty:
        event = event.but(**_without_difficulty(event))
    return event


def is_in_audience(reader: Reader, audience: Audience, whose: Whose) -> bool:
    """Return whether a reader may be told of an event that has this audience."""
    if reader.storyteller:
        return True
    if not reader.knows(whose.secret) or audience is Audience.STORYTELLERS:
        return False
    if whose.npc:
        return audience is Audience.TABLE
    return audience is not Audience.OWNER or (
        reader.user is not None and reader.user == whose.player
    )


def _without_ratings(event: E) -> E:
    hidden: dict[str, object] = {"workings": (), "changes": ()}
    if isinstance(event, Rolled):  # dice show the size of a pool
        hidden |= {"parts": (), "specialty": "", "dice": (), "hunger_dice": (), "first_dice": ()}
    if isinstance(event, RouseCheck):
        hidden["dice"] = ()
    return event.but(**hidden)


def _without_difficulty(roll: Rolled) -> dict[str, object]:
    hidden: dict[str, object] = {"difficulty": None, "margin": None}
    if roll.margin is None and roll.difficulty:  # each die is judged against it, so they would tell
        hidden |= {"dice": (), "succeeds_on": 6}
    return hidden
