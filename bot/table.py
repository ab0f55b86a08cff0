"""One interaction at one chronicle's table. Every change to a character goes through `act`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import discord

from bot.embeds.dice import TEXT_DICE
from bot.embeds.events import Sight
from bot.store import characters, chronicles, ledger
from bot.store.archive import UNRECORDED
from bot.store.database import Transaction
from bot.store.ledger import Entry
from rules.actions import Action, Create, Import, Undo
from rules.character import Character
from rules.chronicle import Chronicle
from rules.edition import Edition
from rules.editions import EDITIONS
from rules.events import AnyEvent, Note, Rolled, RouseCheck
from rules.play import Scene
from rules.refusals import Mistake
from rules.resolve import Step, resolve, settle
from rules.text import tidy

if TYPE_CHECKING:
    from bot.app import Nightledger

Interaction: TypeAlias = discord.Interaction["Nightledger"]

NO_CHRONICLE = (
    "There is no chronicle here yet. Someone with Manage Channels can start one with "
    "`/chronicle create`, or bring one here with `/chronicle link`. Plain numbers work anywhere: "
    "`/roll 7 2`."
)
_NO_SERVER = "Chronicles live in servers, so go to your game's channel. Here `/roll 7 2` works."
_NOT_WORTH_UNDOING = frozenset(("turn", "conflict"))


class Told(NamedTuple):
    """An event, and what decides who sees it."""

    event: AnyEvent
    character: Character | None
    secret: int | None


class Attempt(NamedTuple):
    character: Character
    action: Action
    may_retry: bool


def places_of(channel: Any) -> list[int]:
    """A channel, then a thread's parent, then the category: where to look for a chronicle."""
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    category = getattr(parent, "category_id", None)
    return [key for key in (channel.id, getattr(channel, "parent_id", None), category) if key]


async def chronicle_at(tx: Transaction, channel: Any) -> Chronicle | None:
    for place in places_of(channel):
        if chronicle := await chronicles.linked_to(tx, place):
            return chronicle
    return None


class Table:
    def __init__(
        self, interaction: Interaction, tx: Transaction, here: Chronicle | None, head: ledger.Head
    ) -> None:
        self.interaction, self.tx, self.here = interaction, tx, here
        self.user, self.channel = interaction.user.id, interaction.channel_id or 0
        self.now = interaction.created_at.timestamp()
        self.upload = b""  # the command's attachment, fetched before the transaction began
        self.entries: list[Entry] = []
        self.told: list[Told] = []  # still to be shown
        self.logged: list[Told] = []
        self.attempt: Attempt | None = None  # the action in hand, should it be refused
        self._head = head

    @classmethod
    async def open(cls, interaction: Interaction, tx: Transaction) -> "Table":
        in_server = interaction.guild_id and interaction.channel
        here = await chronicle_at(tx, interaction.channel) if in_server else None
        return cls(interaction, tx, here, await ledger.head(tx))

    @property
    def server(self) -> int:
        if self.interaction.guild_id is None:
            raise Mistake(_NO_SERVER, "No chronicle here")
        return self.interaction.guild_id

    @property
    def chronicle(self) -> Chronicle:
        if self.here is None:
            raise Mistake(NO_CHRONICLE if self.server else _NO_SERVER, "No chronicle here")
        return self.here

    @property
    def edition(self) -> Edition[Any]:
        return EDITIONS[self.chronicle.edition]

    @property
    def plain_text(self) -> bool:
        return self.here is not None and self.here.plain_text

    def runs(self, chronicle: Chronicle) -> bool:
        member = self.interaction.user
        return self.user in chronicle.storytellers or (
            isinstance(member, discord.Member)
            and any(map(member.get_role, chronicle.storyteller_roles))
        )

    @property
    def is_storyteller(self) -> bool:
        return self.here is not None and self.runs(self.here)

    def require_storyteller(self, to: str) -> None:
        if not self.runs(self.chronicle):
            raise Mistake(f"Only a Storyteller can {to}. `/chronicle info` says who they are.")

    def may_play(self, player: int | None) -> bool:
        return player == self.user or self.is_storyteller

    def may_know(self, secret: int | None) -> bool:
        return secret is None or self.may_play(secret)

    def sight(self, *, npc: bool, private: bool) -> Sight:
        art = TEXT_DICE if self.plain_text else self.interaction.client.art
        insider = private and self.is_storyteller
        return Sight(art, sheet=insider or not npc, hidden_difficulty=insider)

    def scene(self, character: Character | None = None) -> Scene:
        loose = self.here is None and character is not None
        chronicle = Chronicle(edition=character.edition) if loose and character else self.chronicle
        return Scene(
            chronicle, self.channel, self.now, self.user, self.is_storyteller, self.interaction.id
        )

    def act(
        self,
        character: Character,
        action: Action,
        *,
        may_retry: bool = False,
        undoes: int | None = None,
    ) -> Character:
        """Settle what is owed, apply the rule, save the character and write the ledger."""
        self.attempt = Attempt(character, action, may_retry)
        for step in resolve(action, character, self.scene(character), self.interaction.client.dice):
            character = self._record(step, undoes)
            self.attempt = Attempt(character, action, may_retry)
        self.attempt = None
        return character

    def settle(self, character: Character, action: Action) -> Character:
        """Only pay what is owed before an action, for those that must look before they act."""
        self.attempt = Attempt(character, action, False)
        for step in settle(action, character, self.scene(character), self.interaction.client.dice):
            character = self._record(step, None)
        return character

    def gather(self, wanted: Callable[[AnyEvent], bool]) -> list[Told]:
        """Take events out of the reply, for a command that shows them in its own way."""
        taken = [told for told in self.told if wanted(told.event)]
        self.told = [told for told in self.told if not wanted(told.event)]
        return taken

    def withhold(self, wanted: Callable[[Told], bool]) -> list[Told]:
        """The same, and out of the log too: for what is summed up, or is nobody's business."""
        taken = [told for told in self.told if wanted(told)]
        self.told = [told for told in self.told if not wanted(told)]
        self.logged = [told for told in self.logged if not wanted(told)]
        return taken

    def gather_roll(self) -> Rolled | None:
        taken = self.gather(lambda event: isinstance(event, Rolled) and event.is_action)
        return next((told.event for told in taken if isinstance(told.event, Rolled)), None)

    def amend(self, **changes: object) -> None:
        """Change the chronicle itself."""
        self.here = self.chronicle.but(**changes)
        chronicles.save(self.tx, self.here)

    def announce(self, title: str, *text: str, **details: Any) -> None:
        """Tell of something that happened to the whole chronicle."""
        note = Note(title=title, text=tuple(filter(None, text)), **details)
        self._write([note], None)

    def close(self) -> None:
        """Whatever wrote must be in the ledger, which is how a repeat of it is known."""
        if self.tx.writes and not self.entries and not self.tx.clears_cache:
            self._write([], None)

    def _record(self, step: Step, undoes: int | None) -> Character:
        before, after, action = step.before, step.character, step.action
        if after.is_stand_in:
            characters.save(self.tx, None, None, after)
            self._write(step.events, after, secret=step.secret, rolled=step.rolled)
            return after

        imported = isinstance(action, Import) and action.new
        new = imported or isinstance(action, Create)
        characters.save(self.tx, self.chronicle.id, None if new else before, after)
        old = {} if new else before.__dict__
        changed = {
            name
            for name, value in after.__dict__.items()
            if name not in UNRECORDED and old.get(name, ...) != value
        }
        paid = any(isinstance(event, RouseCheck) for event in step.events)
        kind: ledger.Kind = "change" if paid or changed - _NOT_WORTH_UNDOING else "record"
        if isinstance(action, Create | Undo):
            kind = "created" if new else "undo"
        elif action and action.MOVES_CLOCK:
            kind = "clock"
        was = "{}" if new or not changed else before.model_dump_json(include=changed)
        self._write(
            step.events,
            after,
            kind=kind,
            acted=bool(action and action.acts),
            rolled=step.rolled,
            secret=step.secret,
            undoes=undoes if kind == "undo" else None,
            before='{"retired":true}' if imported else was,  # undoing an import retires it
            after=after.model_dump_json(include=changed) if changed else "{}",
        )
        return after

    def _write(
        self,
        events: Sequence[AnyEvent],
        character: Character | None,
        *,
        kind: ledger.Kind = "record",
        acted: bool = False,
        rolled: bool = False,
        secret: int | None = None,
        undoes: int | None = None,
        before: str = "{}",
        after: str = "{}",
    ) -> None:
        here, part = self.here, len(self.entries)
        entry = Entry(
            id=self._head.entry + 1 + part,
            interaction=self.interaction.id,
            part=part,
            chronicle=here.id if here else None,
            session=here.session if here else 0,
            character=character.id if character and not character.is_stand_in else None,
            channel=self.channel,
            at=int(self.now),
            user=self.user,
            who=tidy(self.interaction.user.display_name),
            kind=kind,
            acted=acted,
            rolled=rolled,
            secret=secret,
            undoes=undoes,
            events=events if here else [],  # nobody could ever read them
            before=before,
            after=after,
        )
        ledger.append(self.tx, self._head, entry)
        self.entries.append(entry)
        told = [Told(event, character, secret) for event in events]
        self.told += told
        self.logged += told
