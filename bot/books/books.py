"""One chronicle's books, open for one occasion. Every change to a character goes through `act`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from bot.books.actor import Actor
from bot.store import characters, chronicles, ledger
from bot.store.changes import Change, Kind, change_of, creates
from bot.store.database import Transaction
from bot.store.ledger import Entry
from rules.basics.language import say
from rules.basics.refusals import Mistake
from rules.basics.tidying import tidy
from rules.core.actions import Action
from rules.core.character import Character
from rules.core.chronicle import Chronicle
from rules.core.edition import Edition
from rules.core.events import AnyEvent, Note, Rolled, RouseCheck
from rules.core.play import Dice, Scene
from rules.core.resolve import Step, resolve, settle
from rules.editions import EDITIONS


class Venue(NamedTuple):
    """Where something happens."""

    channel: int
    server: int | None = None
    within: Sequence[int] = ()  # a thread's parent, then the category
    joined: bool = True  # whether the bot is a member of that server


class Told(NamedTuple):
    """An event, and what decides who sees it."""

    event: AnyEvent
    character: Character | None
    secret: int | None
    logged: bool = True


class Attempt(NamedTuple):
    character: Character
    action: Action
    may_retry: bool


async def chronicle_at(tx: Transaction, venue: Venue) -> Chronicle | None:
    for place in (venue.channel, *venue.within):
        if chronicle := await chronicles.linked_to(tx, place):
            return chronicle
    return None


@dataclass
class Books:
    tx: Transaction
    actor: Actor
    venue: Venue
    occasion: int  # a snowflake, such as the interaction's: the id of whatever this makes
    now: float
    dice: Dice
    here: Chronicle | None
    entries: list[Entry] = field(default_factory=list)
    told: list[Told] = field(default_factory=list)
    summed_up: list[Told] = field(default_factory=list)  # in the ledger, and left to a summary
    attempt: Attempt | None = None  # the action in hand, should it be refused

    @classmethod
    async def open(
        cls, tx: Transaction, actor: Actor, venue: Venue, occasion: int, now: float, dice: Dice
    ) -> Self:
        here = await chronicle_at(tx, venue) if venue.server and venue.joined else None
        return cls(tx, actor, venue, occasion, now, dice, here)

    @property
    def channel(self) -> int:
        return self.venue.channel

    @property
    def server(self) -> int:
        if self.venue.server is None or not self.venue.joined:
            raise self._no_chronicle()
        return self.venue.server

    @property
    def chronicle(self) -> Chronicle:
        if self.here is None:
            raise self._no_chronicle()
        return self.here

    @property
    def edition(self) -> Edition[Any]:
        return EDITIONS[self.chronicle.edition]

    @property
    def is_storyteller(self) -> bool:
        return self.here is not None and self.actor.runs(self.here)

    def scene(self, character: Character | None = None) -> Scene:
        """Outside a chronicle, a `character` gets the defaults of their edition."""
        if self.here is None and character:
            chronicle = Chronicle(edition=character.edition)
        else:
            chronicle = self.chronicle
        return Scene(
            chronicle, self.channel, self.now, self.actor.id, self.is_storyteller, self.occasion
        )

    def act(
        self,
        character: Character,
        action: Action,
        *,
        may_retry: bool = False,
        summed_up: bool = False,
        hushed: bool = False,
    ) -> Character:
        """Settle what is owed, apply the rule, save the character and write the ledger.

        With `summed_up`, the rule's closing event is left to a summary of many such actions.
        With `hushed`, all that is told besides a Rouse Check is told in private.
        """
        self.attempt = Attempt(character, action, may_retry)
        for step in resolve(action, character, self.scene(character), self.dice):
            character, told = step.character, self._keep(step)
            if summed_up and step.action is action:
                self.summed_up.append(told.pop())
            self.told += map(_hushed, told) if hushed else told
        self.attempt = None
        return character

    def settle(self, character: Character, action: Action) -> Character:
        """Only pay what is owed before an action, for a command that must look before it acts."""
        self.attempt = Attempt(character, action, may_retry=False)
        for step in settle(action, character, self.scene(character), self.dice):
            character = step.character
            self.told += self._keep(step)
        return character

    def amend(self, **changes: object) -> None:
        """Change the chronicle itself."""
        self.here = self.chronicle.but(**changes)
        chronicles.save(self.tx, self.here)

    def announce(
        self, title: str, *text: str, kind: Kind = "record", logged: bool = True, **details: Any
    ) -> AnyEvent:
        """Tell of something that happened to the whole chronicle."""
        note = Note(title=title, text=tuple(filter(None, text)), **details)
        self._write([note], None, Change(kind))
        self.told.append(Told(note, None, None, logged))
        return note

    async def breathe(self) -> None:
        """For a loop over many characters, which must not hold up everyone else."""
        await self.tx.database.breathe()

    def private_events(self) -> list[AnyEvent]:
        return [told.event for told in self.told if told.event.private]

    def action_rolls(self, character: Character | None = None) -> list[Rolled]:
        """The rolls that were asked for, as against the tests that they led to."""
        return [
            event
            for event, who, *_ in self.told
            if isinstance(event, Rolled) and event.is_action
            if character is None or (who and who.id == character.id)
        ]

    def checks_before_roll(self, character: Character) -> tuple[RouseCheck, ...]:
        """A board is redrawn before anything can be posted under it, so it names these itself."""
        checks: list[RouseCheck] = []
        for event, who, secret, _ in self.told:
            if who is None or who.id != character.id or secret is not None:
                continue
            if isinstance(event, Rolled) and event.is_action:
                return tuple(checks)
            if isinstance(event, RouseCheck):
                checks.append(event)
        return ()

    def _keep(self, step: Step) -> list[Told]:
        character = step.character
        if character.is_stand_in:
            characters.save_stand_in(self.tx, character)
            change = Change(rolled=step.rolled, secret=step.secret)
        else:
            before = None if creates(step) else step.before
            characters.save(self.tx, self.chronicle.id, before, character)
            change = change_of(step)
        self._write(step.events, character, change)
        return [Told(event, character, change.secret) for event in step.events]

    def _write(
        self, events: Sequence[AnyEvent], character: Character | None, change: Change
    ) -> None:
        here, part = self.here, len(self.entries)
        entry = Entry(
            ledger.next_id(self.tx),
            self.occasion,
            part,
            here.id if here else None,
            here.session if here else 0,
            character.id if character and not character.is_stand_in else None,
            self.channel,
            int(self.now),
            self.actor.id,
            tidy(self.actor.name),
            events if here else [],  # outside a chronicle nobody could ever read them
            *change,
        )
        ledger.append(self.tx, entry)
        self.entries.append(entry)

    def _no_chronicle(self) -> Mistake:
        if self.venue.server is None:
            reason = say(
                "Chronicles live in servers, so go to your game's channel. Here `/roll 7 2` works."
            )
        elif not self.venue.joined:
            reason = say(
                "The bot is not a member of this server, so it keeps no books here. Its host has "
                "the invite link. Plain numbers work anywhere: `/roll 7 2`."
            )
        else:
            reason = say(
                "There is no chronicle here yet. Someone with Manage Channels can start one with "
                "`/chronicle create`, or bring one here with `/chronicle link`. Plain numbers "
                "work anywhere: `/roll 7 2`."
            )
        return Mistake(reason, say("No chronicle here"))


def _hushed(told: Told) -> Told:
    if isinstance(told.event, RouseCheck):
        return told
    return told._replace(event=told.event.but(private=True), logged=False)
