"""The one message that a contest lives in."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.replies import Button, Menu, Reply, offer_controls
from bot.table import Table
from bot.views.boards import answer_lines
from bot.views.fitting import first_that_fits
from bot.views.style import card, escape
from rules.basics.language import listed
from rules.core.character import Character
from rules.sheet.macros import describe
from rules.table.contest import Contest, margins

Rows = list[Sequence[Button] | Menu]


def contest_board(table: Table, prompt: int, state: Contest, both: list[Character]) -> Reply:
    names = escape(" against ".join(character.name for character in both))
    if state.has_rolled:
        drawings = [_results(table, prompt, state, both, dice=dice) for dice in (True, False)]
    else:
        drawings = [_challenge(table, prompt, state, both)]
    cards = (card("Contest", [f"**{names}**", *lines], "blood") for lines, _ in drawings)
    embed = first_that_fits(cards, table.plain_text)
    return Reply([embed], controls=drawings[0][1], replaces=bool(table.interaction.message))


def _challenge(
    table: Table, prompt: int, state: Contest, both: list[Character]
) -> tuple[list[str], Rows]:
    side = state.sides[0]
    assert side.action is not None and side.blow is not None
    pool = table.edition.vet(side.action, both[0])
    weapon = f", weapon +{side.blow.weapon}" * bool(side.blow.weapon)
    declared = "has declared" if both[0].is_npc else f"will roll {describe(pool)}{weapon}"
    lines = [f"{both[0].name} {declared}.", f"Both roll when {both[1].name} answers."]
    answer = Button("Answer", f"contest-answer:{prompt}", ButtonStyle.primary)
    return list(map(escape, lines)), [[answer, Button("Cancel", f"contest-cancel:{prompt}")]]


def _results(
    table: Table, prompt: int, state: Contest, both: list[Character], *, dice: bool
) -> tuple[list[str], Rows]:
    lines: list[str] = []
    rows: Rows = []
    pairs = list(zip(both, state.sides, strict=True))
    undecided = [character.name for character, side in pairs if side.may_reroll(character)]
    won = margins(*state.sides, table.edition.tie)
    for character, side in pairs:
        result, offers = side.result, character.offers(side.roll_id)
        if undecided:  # one Keep serves both sides
            offers = [offer for offer in offers if not offer.needs_win and offer.choice != "keep"]
        else:
            offers = [offer for offer in offers if (character.id in won) in offer.needs_win]
            result = side.outcome(won=character.id in won)
        sight = table.sight(npc=character.is_npc, private=False)
        lines += answer_lines(character.name, result, sight, dice=dice, first=side.first)
        address, prefix = f"contest-again:{prompt}:{character.id}", f"{character.name[:20]}: "
        rows += offer_controls(offers, address, npc=character.is_npc, prefix=prefix)
    if undecided:
        lines.append(escape(f"Waiting for {listed(undecided)} to reroll or keep."))
        return lines, [*rows, [Button("Keep", f"contest-settle:{prompt}", ButtonStyle.primary)]]

    hits = []
    for at, (character, side) in enumerate(pairs):
        loser, losing_side = both[1 - at], state.sides[1 - at]
        if character.id in won:
            verb = "hits with" if len(won) > 1 else "wins by"
            lines.append(f"**{escape(character.name)} {verb} a margin of {won[character.id]}.**")
        if character.id in won and side.blow and not losing_side.took_damage:
            label = f"Apply damage to {loser.name}"
            hits.append(Button(label, f"contest-hit:{prompt}:{loser.id}", ButtonStyle.danger))
    return lines + ["**Neither wins.**"] * (not won), [*rows, *[hits] * bool(hits)]
