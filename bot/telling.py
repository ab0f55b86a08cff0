"""Who sees what: turning a table's events, or its refusal, into replies."""

from collections.abc import Iterable
from typing import Any

from discord import ButtonStyle, Embed

from bot import roster
from bot.replies import Button, Controls, Reply
from bot.store import prompts
from bot.table import Table, Told
from bot.views.events import event_embed
from bot.views.style import notice
from rules.basics.model import Model
from rules.basics.refusals import Forbidden, Mistake, Refusal, TurnFull, Unconfirmed
from rules.core.actions import Action, EndTurn
from rules.core.audience import Reader, as_seen
from rules.core.character import Character
from rules.reading.pool_text import NeedsSheet


class Retry(Model):
    """A refused action, kept so that one button can try it again."""

    user: int
    character: int
    action: str
    fields: dict[str, Any]
    night: int = 0


def replies(table: Table, last: Reply | None) -> list[Reply]:
    """The events in order and then the command's own reply, in as few messages as may be."""
    merged: list[Reply] = []
    parts = [
        Reply([embed_of(table, told)], private=_is_private(told))
        for told in table.told
        if table.may_know(told.secret)
    ]
    if last and last.replaces:  # only the first response can edit a message
        merged.append(last)
    elif last and (last.embeds or last.controls or last.content or last.file):
        parts.append(last)
    for part in parts:
        if merged and merged[-1].private == part.private and not merged[-1].replaces:
            part.embeds = merged.pop().embeds + part.embeds
        merged.append(part)
    # Anyone can open the command behind a public first answer, and read its options.
    if len(merged) > 1 and not merged[0].replaces and not merged[0].private:
        merged[:2] = merged[1], merged[0]
    if merged and not merged[0].private and (whole := _behind_the_screen(table)):
        merged.insert(0, Reply(whole, private=True))
    return merged


def _behind_the_screen(table: Table) -> list[Embed]:
    """For a Storyteller's command: in full, each event that the table sees only in part."""
    if table.interaction.message or not table.is_storyteller:
        return []
    return [
        embed_of(table, told._replace(event=told.event.but(private=True)))
        for told in table.told
        if told.character
        and as_seen(told.event, Reader(), of_npc=told.character.is_npc) != told.event
    ]


def embed_of(table: Table, told: Told) -> Embed:
    character, private = told.character, _is_private(told)
    if character is None:
        return event_embed(told.event, "", table.sight(npc=False, private=private))
    user = table.interaction.user.display_name
    for_absent = character.player not in (None, table.user) and table.is_storyteller
    notes = ["Secret"] * (told.secret is not None) + [f"Done by {user} as Storyteller"] * for_absent
    sight = table.sight(npc=character.is_npc, private=private)
    return event_embed(told.event, character.name or user, sight, " · ".join(notes))


def for_the_log(table: Table, logged: Iterable[Told]) -> list[Embed]:
    """No secrets. A private change is noted, and its details are left to `/ledger`."""
    embeds = []
    for told in logged:
        event, character = told.event, told.character
        if told.secret is None and not (event.private and character and character.is_npc):
            blank = {"text": (), "workings": (), "shifts": (), "private": False}
            embeds.append(
                embed_of(table, told._replace(event=event.but(**blank)) if event.private else told)
            )
    return embeds


def refused(table: Table, refusal: Refusal) -> Reply:
    """A rule's refusal is public. A mistake, or the limit of one's own turn, is private."""
    if isinstance(refusal, NeedsSheet):
        try:
            refusal = roster.nobody_yet(table)
        except Mistake as no_chronicle:
            refusal = no_chronicle
    if table.attempt is None:
        return plain_refusal(refusal)

    character, action, may_retry = table.attempt
    in_conflict = character.conflict is not None or table.scene(character).in_conflict
    own_turn = isinstance(refusal, TurnFull) and not in_conflict
    hushed = action.secret or character.is_npc or character.is_stand_in or own_turn
    reply = Reply(private=hushed or not isinstance(refusal, Forbidden))
    advice = ""
    if isinstance(refusal, Unconfirmed):
        advice = "Fix the spelling, or confirm it."
        reply.controls = _retry(table, character, action, "confirm", "Add as a custom trait")
    elif isinstance(refusal, TurnFull) and refusal.fits_next_turn and in_conflict:
        advice = "Wait for the Storyteller's `/next turn`."
    elif isinstance(refusal, TurnFull) and refusal.fits_next_turn:
        advice = "The turn ends with `/next turn`, or after a minute."
        again = action if may_retry else EndTurn()  # a board makes its own rolls
        reply.controls = _retry(table, character, again, "next-turn", "Next turn")
    embed = notice(refusal.title, refusal.reason, advice, tone="bad")
    reply.embeds = [embed.set_author(name=character.name) if not reply.private else embed]
    return reply


def _retry(
    table: Table, character: Character, action: Action, handler: str, label: str
) -> Controls:
    name, fields = type(action).__name__, action.model_dump(mode="json")
    retry = Retry(
        user=table.user,
        character=character.id,
        action=name,
        fields=fields,
        night=table.chronicle.night,
    )
    prompts.save(table.tx, table.chronicle.id, table.interaction.id, table.user, retry)
    return [[Button(label, f"{handler}:{table.interaction.id}", ButtonStyle.primary)]]


def plain_refusal(refusal: Refusal) -> Reply:
    return Reply([notice(refusal.title, refusal.reason, tone="bad")], private=True)


def _is_private(told: Told) -> bool:
    return told.event.private or told.secret is not None
