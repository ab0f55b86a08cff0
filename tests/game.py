"""A table to test at: the real bot on simcord, with real SQLite and scripted dice.

Only the transcripts spell out the bot's wording. Other tests check the stored state, or name what
they expect in a reply, using tests/wording.py and tests/said.py:

    fact("undone") in seen.public             a fact or an event's title, by its id
    said.NOT_DONE in seen.titles              any other sentence, such as a refusal
    said.DONE_BY(user="Teller") in seen       either of them, with what a blank must show
    Button("roll:keep") in seen.controls      a control, by its address without the numbers
    await seen.press("roll:keep")             pressing it

Users' own text, names, numbers, trackers (`Hunger 1 → 2`) and suggested commands are plain strings.
"""

import json
import random
import re
import sqlite3
from collections import deque
from contextlib import closing
from itertools import count

import discord
import simcord
from simcord.components import walk_components
from simcord.interactions import base_payload

from bot.app import create_bot
from bot.settings import Settings
from bot.store import rows
from tests import said
from tests.discord_limits import breaches
from tests.wording import Label, Text, fact

ANY = object()  # in place of scripted dice, where their faces do not matter
ROUSE_CHECK = fact("rouse_check") | fact("rouse_check_of_several")
MARKS = {
    **dict.fromkeys(("hunger", "blood", "will", "humane"), "●"),
    **dict.fromkeys(("sated", "dry", "spent", "lost"), "○"),
    **dict.fromkeys(("aggravated", "broken"), "🟥"),
    **dict.fromkeys(("lethal", "strained"), "🟧"),
    **{"unhurt": "⬜", "steady": "⬜", "hurt": "🟨", "stain": "✕"},
}

# simcord naps this long between looks at an idle bot. Its 50 ms would double the suite's time.
NAP = 0.001
simcord.Env._settle_internal.__kwdefaults__["idle"] = NAP


class Dice:
    """Scripted dice, which give the loaded faces in order and fail on an unexpected roll."""

    def __init__(self):
        self.script, self.rolled = deque(), []
        self.free = False
        self._random = random.Random(5)

    def load(self, dice):
        self.free = dice is ANY
        self.script = deque(() if self.free else dice)

    def __call__(self):
        assert self.free or self.script, "a die was rolled that the test did not expect"
        self.rolled.append(self._random.randint(1, 10) if self.free else self.script.popleft())
        return self.rolled[-1]


class Controls(dict):
    """Each live button or menu, as its message and its component. The keys are the labels.

    One can also be looked up by its address, or by anything that equals its label.
    """

    def __contains__(self, wanted):
        return any(wanted == label for label in self)

    def __getitem__(self, wanted):
        found = [control for label, control in self.items() if wanted == label]
        found = found or [control for label, control in self.items() if wanted == label.address]
        assert len(found) == 1, f"{wanted!r} is not exactly one of {list(self)}"
        return found[0]


class Seen:
    """A snapshot of the messages, controls and form that one interaction showed."""

    def __init__(self, seat, result):
        assert result.acknowledged, "the interaction was not answered"
        self.seat, self.result, self.form = seat, result, result.modal
        self.messages = [m for m in (result.response, *result.followups) if m]
        self.embeds = [embed for message in self.messages for embed in message.embeds]
        self.titles = [Text(embed.title) for embed in self.embeds if embed.title]
        self.checks = [_text_of(embed) for embed in self.embeds if embed.title == ROUSE_CHECK]
        self.public = self.text_of(m for m in self.messages if not m.ephemeral)
        self.text = self.text_of(self.messages)
        self.private = bool(self.messages) and all(message.ephemeral for message in self.messages)
        self.controls = Controls(
            (
                Label(item.get("label") or item.get("placeholder"), item["custom_id"]),
                (message, item),
            )
            for message in self.messages
            for item in walk_components(message.components)
            if "custom_id" in item and not item.get("disabled")
        )

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {list(self.controls)}>"

    @staticmethod
    def text_of(messages):
        parts = (part for m in messages for part in (m.content, *map(_text_of, m.embeds)))
        return Text("\n".join(filter(None, parts)))

    async def press(self, control, *values, by=None, dice=()):
        """Press a button or pick from a menu, even if the message has changed since."""
        seat = by or self.seat
        message, item = self.controls[control]
        return await seat.send(*seat.press_payload(message, item, values), dice=dice)

    def as_it_is_now(self):
        """Return the text of the message that has the buttons, after any edits since."""
        return Text("\n".join(map(_text_of, self._board_now().embeds)))

    def buttons_now(self):
        rows = self._board_now().components
        return [Label("", item.custom_id) for row in rows for item in row.children]

    def _board_now(self):
        (key,) = {message.id for message, _ in self.controls.values()}
        return next(message for message in self.seat.channel.history() if message.id == key)

    async def submit(self, answers, dice=()):
        return await self.seat.expect(self.seat.member.submit_modal(self.result, answers), dice)

    @property
    def blanks(self):
        inputs = (part["component"] for part in self.form["components"])
        return {part["custom_id"]: part.get("value") or "" for part in inputs}

    async def file(self):
        (attachment,) = self.messages[-1].attachments
        return attachment.filename, await attachment.read()


def _text_of(embed):
    """Return an embed's text without bold or escapes, with dice as `[hit 8]` and tracks as `●○`."""
    fields = (part for field in embed.fields for part in (field.name, field.value))
    parts = (embed.author.name, embed.title, embed.description, *fields, embed.footer.text)
    text = re.sub(r"<:([a-z]+)_(\d+):\d+>", r"[\1 \2]", "\n".join(filter(None, parts)))
    text = re.sub(r"<:([a-z]+):\d+>", lambda emoji: MARKS.get(emoji[1], emoji[0]), text)
    return Text(re.sub(r"\\(.)|\*\*", r"\1", text))


class Seat:
    """A member in a channel. Calling it runs a slash command."""

    def __init__(self, game, member, channel):
        self.game, self.member, self.channel, self.id = game, member, channel, member.id

    def at(self, channel):
        return Seat(self.game, self.member, channel)

    async def __call__(self, command, /, *, dice=(), **options):
        return await self.expect(self.member.slash(self.channel, command, **options), dice)

    async def roll(self, pool, dice=(), **options):
        return await self("roll", pool=pool, dice=dice, **options)

    async def set(self, traits, **options):
        seen = await self("character set", traits=traits, **options)
        assert said.NOT_DONE not in seen.titles, seen
        return seen

    async def create(self, name="Inez", traits="", powers=(), **options):
        options |= {"traits": traits} if traits else {}
        seen = await self("character create", name=name, **options)
        assert fact("character_created") in seen.titles, seen
        for power in powers:
            await self("character learn", power=power, character=name)
        return seen

    async def upload(self, content, filename="sheet.json", **options):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        return await self("character import", file=(filename, data), **options)

    async def suggest(self, command, option, typed="", /, **filled):
        choices = await self.member.autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25 and all(0 < len(choice["value"]) <= 100 for choice in choices)
        return [choice["value"] for choice in choices]

    async def expect(self, acting, dice=()):
        self.game.dice.load(dice)
        seen = Seen(self, await acting)
        assert not self.game.dice.script, f"dice were left unrolled: {seen}"
        return seen

    async def send(self, record, payload, dice=()):
        async def acting():
            return (await self.game.together((record, payload)))[0]

        return await self.expect(acting(), dice)

    def payload(self, kind, data):
        """Build a raw interaction, so that a test can send overlapping, repeated or stale ones."""
        where = {"channel_id": self.channel.id, "guild_id": self.member.guild.id}
        return base_payload(self.game.env.backend, type=kind, user_id=self.id, data=data, **where)

    def command_payload(self, name, **options):
        root = self.game.env.backend.find_command(name, self.member.guild.id)
        typed = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        return self.payload(2, {"id": root["id"], "name": name, "type": 1, "options": typed})

    async def press_anyhow(self, message, item, values):
        """Press a control, on a fresh sheet if its own panel has been deleted since."""
        stored = self.game.env.backend.messages[self.channel.id].get(message.id)
        if not (stored and stored.visible_to(self.id)):
            message = (await self("sheet")).messages[0]
        return await self.send(*self.press_payload(message, item, values), ANY)

    def press_payload(self, message, item, values=()):
        data = {"custom_id": item["custom_id"], "component_type": item["type"]}
        record, payload = self.payload(3, data | {"values": list(values)})
        backend = self.game.env.backend
        stored = backend.get_message(message.channel_id, message.id)
        shown = dict(simcord.backend.serializers.message_payload(backend, stored))
        payload["message"] = shown | {"components": [{"type": 1, "components": [item]}]}
        record.source_message_id = message.id
        return record, payload


class Game:
    def __init__(self, path, **settings):
        self.path, self.dice = path, Dice()
        self.settings = Settings(
            _env_file=None, database_path=path, **{"commands_per_minute": 0} | settings
        )
        self.env = simcord.Env(create_bot(self.settings, self.dice))

    async def start(self, first_id=None):
        await self.env.start()
        # Waiting for the disk matters only in a power cut. The bots of tests/wire/ still wait.
        await self.env.bot.database.connection.execute("PRAGMA synchronous = OFF")
        if first_id:  # each command has taken an id, so what comes next moves with their number
            self.env.backend.snowflake = count(first_id).__next__
        self.server = self.env.create_guild("Chicago")
        self.channel = self.server.create_text_channel("elysium")
        self.teller = self.join("Teller", manage_channels=True)
        self.player, self.other = self.join("Player"), self.join("Other")

    def join(self, name, server=None, channel=None, **permissions):
        server = server or self.server
        role = server.create_role(name, permissions=discord.Permissions(**permissions))
        member = server.add_member(self.env.create_user(name), roles=[role])
        return Seat(self, member, channel or self.channel)

    async def stop(self):
        await self.env.bot.database.close()
        await self.env.shutdown()
        broken = breaches(self.env.http_requests)
        assert not broken, f"Discord would refuse these: {broken}"

    async def restart(self):
        await self.env.bot.database.close()
        await self.env.restart_bot(create_bot(self.settings, self.dice))

    async def together(self, *interactions):
        for _, payload in interactions:
            self.env.backend.emit("INTERACTION_CREATE", payload)
        await self.env.settle(idle=NAP)
        return [simcord.InteractionResult(self.env, record) for record, _ in interactions]

    async def strict(self):
        await self.teller("chronicle mode", mode="strict")

    async def house(self, **rules):
        await self.teller("chronicle settings", **rules)

    def sql(self, query, *values):
        """Run a query on a separate connection, which sees only what has been committed."""
        with closing(sqlite3.connect(self.path)) as connection:
            return connection.execute(query, values).fetchall()

    def sheet(self, name="Inez"):
        ((data,),) = self.sql("SELECT data FROM characters WHERE name = ?", name)
        return rows.read_character(data)

    def everything(self):
        tables = ("chronicles", "links", "characters", "choices", "ledger", "prompts", "records")
        return {table: self.sql(f"SELECT * FROM {table}") for table in tables}
