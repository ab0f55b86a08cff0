"""What a rule reports. Each event becomes one embed, and stays in the ledger."""

from typing import Annotated, Literal

from pydantic import Field

from rules.basics.model import Model
from rules.core.pool import Part

Tone = Literal["plain", "good", "great", "bad", "dire", "blood"]


class Shift(Model):
    """One thing that changed on a sheet: `Hunger 2 → 3`."""

    text: str
    marks: str = ""  # the tracker afterwards, as a `Gauge` draws it


class Event(Model):
    title: str
    tone: Tone = "plain"
    text: tuple[str, ...] = ()
    # Workings and shifts give ratings and trackers away, so an NPC's are not shown in public.
    workings: tuple[str, ...] = ()
    shifts: tuple[Shift, ...] = ()
    house_rules: tuple[str, ...] = ()  # those that changed this result
    private: bool = False
    of_npc: bool | None = None  # whose ratings the workings tell, if not the character's own
    deeds: dict[str, int] = Field(default_factory=dict)  # what the session's recap counts


class Note(Event):
    """Anything that is neither a pool nor a Rouse Check."""

    type: Literal["note"] = "note"
    dice: tuple[int, ...] = ()  # rolled on a table


class Rolled(Event):
    """A pool, and how it fell."""

    type: Literal["roll"] = "roll"
    subject: str = ""  # the power used, or the test made
    note: str = ""
    parts: tuple[Part, ...]
    dice: tuple[int, ...] = ()
    hunger_dice: tuple[int, ...] = ()
    first_dice: tuple[int, ...] = ()  # before a reroll
    succeeds_on: int = 6
    successes: int
    difficulty: int | None = None
    margin: int | None = None
    hidden_difficulty: bool = False
    if_won: str = ""  # with no difficulty, any outcome that is more than a plain win or loss
    if_lost: str = ""
    is_action: bool = False  # the roll that was asked for, as against a test that it led to


class RouseCheck(Event):
    type: Literal["rouse"] = "rouse"
    dice: tuple[int, ...]  # a second is a reroll, and stands
    failed: bool


AnyEvent = Annotated[Note | Rolled | RouseCheck, Field(discriminator="type")]
