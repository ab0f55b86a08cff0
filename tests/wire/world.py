"""A stand-in for Discord on 127.0.0.1, with a real bot process connected to it.

It speaks the gateway and REST protocols for one shard. It has no TLS or size limits, and a rate
limit only where a test asks for one.
"""

import asyncio
import os
import sys
import time
from pathlib import Path

from aiohttp import web

from tests.wire import payloads
from tests.wire.channels import Channels
from tests.wire.gateway import Gateway
from tests.wire.rest import TOKEN, Exchange, Rest

PROJECT = Path(__file__).parents[2]


class World:
    def __init__(self, folder, entry="bot.cli:main", **env):
        self.folder = Path(folder)
        self.entry = entry
        (self.folder / "output.txt").touch()
        self.database = self.folder / "wire.db"
        self.env = os.environ | {"PYTHONPATH": str(PROJECT), "XDG_DATA_HOME": str(folder)}
        self.env |= {"DISCORD_TOKEN": TOKEN, "DATABASE_PATH": str(self.database)}
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would compile everything
        self.env |= {"COMMANDS_PER_MINUTE": "0"} | env
        self.gateway = Gateway(lambda: self.channels.guild())
        self.channels = Channels(self.gateway)
        self.rest = Rest(self.gateway, self.channels, lambda: time.time() + self.days_ahead * 86400)
        self.uploads = {}  # the files that members have attached, by id
        self.bot = None
        self.days_ahead = 0  # moves Discord's clock

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/", self.gateway.serve)
        app.router.add_get("/uploads/{id}", self._serve_upload)
        app.router.add_route("*", "/api/v10/{path:.+}", self.rest.serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *_):
        await self.stop()
        await self._runner.cleanup()

    async def _serve_upload(self, request):
        return web.Response(body=self.uploads[request.match_info["id"]])

    @property
    def output(self):
        return (self.folder / "output.txt").read_text()

    async def launch(self, *arguments, stdin=asyncio.subprocess.DEVNULL, **env):
        """Start `nightledger` with these arguments, and return its process."""
        command = (
            sys.executable,
            "-m",
            "tests.wire.launch",
            str(self.port),
            self.entry,
            *arguments,
        )
        with (self.folder / "output.txt").open("a") as output:
            streams = {"stdin": stdin, "stdout": output, "stderr": output}
            return await asyncio.create_subprocess_exec(
                *command, cwd=self.folder, env=self.env | env, start_new_session=True, **streams
            )

    async def start(self, **how):
        """Start the bot, and return the seconds that it took to come online."""
        began, self.bot = time.perf_counter(), await self.launch(**how)
        await self.until(lambda: self.gateway.online.is_set() or self.bot.returncode is not None)
        assert self.bot.returncode is None, self.output
        return time.perf_counter() - began

    async def stop(self, *, kill=False):
        if self.bot and self.bot.returncode is None:
            (self.bot.kill if kill else self.bot.terminate)()
            await asyncio.wait_for(self.bot.wait(), 20)
        self.gateway.online.clear()

    async def until(self, condition):
        async with asyncio.timeout(120):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    async def join(self, server):
        """Tell the bot that it is in one more server."""
        await self.gateway.dispatch("GUILD_CREATE", self.channels.guild() | {"id": server})

    def member(self, user, channel=None, server=payloads.GUILD_ID):
        place = payloads.channel(user if channel is None else channel) | {"guild_id": server}
        self.channels.by_id.setdefault(place["id"], place)
        return Member(self, payloads.user(user + 10), place)


class Member:
    """A user with Manage Channels, in a channel. Calling it runs a slash command."""

    def __init__(self, world, user, channel):
        self.world, self.user, self.channel = world, user, channel

    async def __call__(self, line, /, **options):
        return await self.wait(await self.send(2, self.command(line, options)))

    def at(self, channel):
        return Member(self.world, self.user, channel)

    async def suggest(self, line, option, typed=""):
        return await self.wait(await self.send(4, self.command(line, {option: typed}, option)))

    async def press(self, exchange, address, *values):
        return await self.wait(await self.send_press(exchange, address, *values))

    async def send_press(self, exchange, address, *values):
        """Press the first control whose address starts or ends like this, without waiting."""
        message, item = next(
            (message, item)
            for message in exchange.messages
            for row in message["components"]
            for item in row["components"]
            if not item.get("disabled")
            and (item["custom_id"].startswith(address) or item["custom_id"].endswith(address))
        )
        data = {"custom_id": item["custom_id"], "component_type": item["type"], "values": values}
        return await self.send(3, data, message=message)

    async def send(self, kind, data, **more):
        may, days = self.world.channels.permissions(self.channel["id"]), self.world.days_ahead
        event = payloads.interaction(kind, self.user, self.channel, data, days, may)
        exchange = Exchange(event | more)
        self.world.rest.exchanges[exchange.event["token"]] = exchange
        self.world.rest.latest[self.channel["id"]] = exchange
        await self.world.gateway.dispatch("INTERACTION_CREATE", exchange.event)
        return exchange

    @staticmethod
    async def wait(exchange):
        async with asyncio.timeout(30):
            return await exchange.answered

    def command(self, line, options, focused=None):
        name, *below = line.split()
        spec = root = next(each for each in self.world.rest.commands if each["name"] == name)
        data = leaf = {"id": root["id"], "name": name, "type": 1, "options": [], "resolved": {}}
        for word in below:
            spec = next(option for option in spec["options"] if option["name"] == word)
            leaf["options"].append(leaf := {"name": word, "type": 1, "options": []})
        kinds = {option["name"]: option["type"] for option in spec.get("options", ())}
        for key, value in options.items():
            given = {"name": key, "type": kinds[key], "focused": key == focused}
            leaf["options"].append(
                given | {"value": self._resolve(kinds[key], value, data["resolved"])}
            )
        return data

    def _resolve(self, kind, value, resolved):
        """Return an option's value as Discord sends it. A `Member` becomes their user's id."""
        if kind == 7:
            resolved.setdefault("channels", {})[value["id"]] = value
            return value["id"]
        if kind == 11:
            key = payloads.snowflake()
            self.world.uploads[key] = value
            url = f"http://127.0.0.1:{self.world.port}/uploads/{key}"
            file = {"id": key, "filename": "file", "size": len(value), "url": url, "proxy_url": url}
            resolved["attachments"] = {key: file}
            return key
        if kind != 6:
            return value
        key = value.user["id"]
        resolved |= {"users": {key: value.user}, "members": {key: payloads.member(value.user)}}
        return key
