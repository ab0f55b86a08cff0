"""What a chronicle says of itself."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.render import addresses
from bot.render.replies import Button, Reply, aside, confirmation
from bot.render.settings import table_rules
from bot.render.style import add_section, notice
from bot.services import roster
from bot.services.context import Context
from bot.store import characters, chronicles
from rules.model.chronicle import Chronicle
from rules.text import limits
from rules.text.language import listed, name_of, phrase, say, say_count
from rules.text.typed import bullets


async def chronicle_info(context: Context) -> Reply:
    chronicle = context.chronicle
    summaries = await characters.summaries(context.tx, chronicle.id)
    playing = [
        summary for summary in summaries if summary.player is not None and not summary.retired
    ]
    size = say_count("{count} character", "{count} characters", len(playing))
    lines = [
        " · ".join([context.edition.title, name_of(chronicle.mode), size]),
        _date(chronicle),
        *bullets(map(say, context.edition.modes[chronicle.mode])),
    ]
    if chronicle.locked_sheets:
        lines.append(say("Sheets are locked."))
    lines += (
        say("House rule: {rule}", rule=rule) for rule in sorted(map(name_of, chronicle.house_rules))
    )
    reply = aside(chronicle.name, *lines, tone="blood")
    for heading, rules in table_rules(context, await roster.current(context)).items():
        add_section(reply.embeds[0], heading, rules)

    storytellers = [f"<@{user}>" for user in chronicle.storytellers]
    storytellers += [f"<@&{role}>" for role in chronicle.storyteller_roles]
    channels = [
        f"<#{channel}>" for channel in await chronicles.channels_of(context.tx, chronicle.id)
    ]
    content = [
        say("Storytellers: {names}", names=listed(storytellers, most=limits.STORYTELLERS))
        if storytellers
        else say("Storytellers: none"),
        say("Played in {channels}", channels=listed(channels, most=30)),
    ]
    if chronicle.log_channel:
        content.append(say("Log channel: {channel}", channel=f"<#{chronicle.log_channel}>"))
    reply.content = "\n".join(content).strip()
    return reply


def _date(chronicle: Chronicle) -> str:
    if chronicle.calendar.nights == "personal":  # each character has a night of their own
        return say("Session {session}", session=chronicle.session)
    return say("Session {session}, night {night}", session=chronicle.session, night=chronicle.night)


async def deletion_question(context: Context) -> Reply:
    chronicle = context.chronicle
    loss = say_count(
        "This deletes {name} for good, with its {count} character and the whole ledger.",
        "This deletes {name} for good, with its {count} characters and the whole ledger.",
        len(await characters.summaries(context.tx, chronicle.id)),
        name=chronicle.name,
    )
    text = " ".join([loss, say("`/chronicle export` saves a copy first.")])
    return confirmation(
        say("Delete this chronicle?"),
        text,
        label=say("Delete for good"),
        address=addresses.DeleteChronicle(chronicle.id),
        tone="dire",
    )


def wake_button(chronicle: Chronicle) -> Reply:
    return Reply(
        controls=[
            [Button(say("Wake"), addresses.WakeForNight(chronicle.night), ButtonStyle.primary)]
        ]
    )


def idle_session_question(chronicle: Chronicle, xp: int) -> Reply:
    text = phrase(
        "Nothing has happened since session {last} ended. Ending this one too restores Willpower "
        "again."
    )
    return confirmation(
        say("End another session?"),
        say(text, last=chronicle.session - 1),
        label=say("End the session"),
        address=addresses.EndSession(chronicle.session, xp),
    )


def warning(
    title: str, sentence: str, roles: Sequence[discord.Role], members: Sequence[int]
) -> Reply:
    """Return a private warning. `sentence` is a phrase with a blank for `who` it is about."""
    who = [role.name for role in roles]
    if members:
        who.append(say_count("{count} member", "{count} members", len(members)))
    if any(role.is_default() for role in roles):
        who = [say("everyone")]
    return Reply([notice(title, say(sentence, who=who), tone="bad")], private=True)
