"""A conflict's board, with the order, who has acted and who is down."""

from collections.abc import Sequence
from itertools import groupby

from discord import ButtonStyle, Embed

from bot.render import addresses
from bot.render.pages import first_that_fits
from bot.render.replies import Button, Controls, Menu, Reply, Screen
from bot.render.style import card, escape
from bot.render.words import worded
from bot.services.context import Context
from rules.model.character import Character
from rules.model.sheet import Turn
from rules.shared import clock
from rules.text.language import labelled, name_of, say

MOST_IN_ORDER = 40


def conflict_board(context: Context, screen: Screen, present: list[Character]) -> Reply:
    conflict = context.chronicle.conflicts[context.channel]
    fighters = [each for each in present if clock.is_seen_fighting(each, context.channel)]
    next_turn = addresses.ConflictTurn(conflict.turn, conflict.id)
    buttons = [
        Button(say("Refresh"), addresses.ConflictShow()),
        Button(say("Next turn"), next_turn),
    ]
    controls: Controls = [
        [Button(say("Join"), addresses.ConflictJoin(), ButtonStyle.primary), *buttons]
    ]
    if stances := [(stance, name_of(stance)) for stance in context.edition.stances]:
        controls = [Menu(say("Join"), addresses.ConflictJoin(), stances), buttons]
    notes = [say(context.edition.conflict_order)] if conflict.turn == 1 else []
    if (rule := context.edition.initiative_rule) in context.chronicle.house_rules:
        notes.append(say("House rule: {rule:name}", rule=rule))
    drawings = (
        _embed(conflict.turn, fighters, most).set_footer(text=" · ".join(notes))
        for most in range(MOST_IN_ORDER, 0, -1)
    )
    embed = first_that_fits(drawings, screen.plain_text)
    return Reply([embed], controls=controls, alone=True, at_foot=True)


def _embed(turn: int, fighters: Sequence[Character], most: int) -> Embed:
    """Draw the order: a line for each initiative or stance, then those who are down."""

    def rank(character: Character) -> tuple[bool, bool, tuple[int, ...]]:
        place = character.standing.conflict
        order = place.rank if place else ()
        return not character.is_seen_down, bool(order), order

    in_order = sorted(fighters, key=rank, reverse=True)[:most]
    lines = [
        labelled(f"**{place}**", ", ".join(map(_fighter, those)))
        for place, those in groupby(in_order, key=_place_text)
    ]
    if len(fighters) > most:
        lines.append(say("And {count} more.", count=len(fighters) - most))
    return card(
        say("Conflict: turn {turn}", turn=turn), lines or [say("Nobody has joined yet.")], "blood"
    )


def _fighter(character: Character) -> str:
    name, turn = escape(character.name), character.now.turn.in_public
    if character.is_seen_down:
        return f"~~{name}~~"
    notes = [_actions_text(turn)]
    if not character.is_npc and character.tally(turn) != character.tally(Turn()):
        spent = [each for each in character.tally(turn) if each.id != "extra_actions"]
        notes.append(", ".join(map(worded, spent)))  # the count of actions has the extra ones
    return f"{name} *({' · '.join(filter(None, notes))})*" if any(notes) else name


def _actions_text(turn: Turn) -> str:
    taken, held = turn.actions_taken, turn.actions
    if taken > held:
        return say("{taken} actions, {over} too many", taken=taken, over=taken - held)
    if held > 1:
        return say("{taken} of {held} actions", taken=taken, held=held)
    return say("action used") if taken else ""


def _place_text(character: Character) -> str:
    place = character.standing.conflict
    if character.is_seen_down:
        return say("Down")
    if place is None or not place.rank:
        return say("Not joined")
    return name_of(place.stance) if place.stance else say("Initiative {total}", total=place.rank[0])
