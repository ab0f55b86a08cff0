"""The one message that a contest lives in."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.books.books import Books
from bot.books.together.contests import Standing
from bot.views import addresses
from bot.views.boards.answers import answer_lines
from bot.views.fitting import first_that_fits
from bot.views.offers import offer_controls
from bot.views.replies import Blank, Button, Form, Menu, Reply, Screen
from bot.views.style import card, escape
from rules.basics import limits
from rules.basics.language import phrase, say
from rules.core.character import Character
from rules.table.contest import Contest, margins

Rows = list[Sequence[Button] | Menu]


def contest_board(books: Books, screen: Screen, contest: Standing) -> Reply:
    one, other = contest.both
    names = escape(say("{one} against {other}", one=one.name, other=other.name))
    if contest.state.has_rolled:
        drawings = [_results(books, screen, contest, dice=dice) for dice in (True, False)]
    else:
        drawings = [_challenge(books, contest)]
    cards = (card(say("Contest"), [f"**{names}**", *lines], "blood") for lines, _ in drawings)
    embed = first_that_fits(cards, screen.plain_text)
    return Reply([embed], controls=drawings[0][1], shows=books.action_rolls())


def answer_form(books: Books, prompt: int, state: Contest, opponent: Character) -> Form:
    harms = [(harm, harm) for harm in books.edition.harms]
    blanks = [
        Blank(
            "pool",
            say("Your pool"),
            hint=say("Like dex + athletics"),
            most=limits.POOL_LENGTH,
            required=True,
        ),
        Blank(
            "weapon",
            say("Weapon rating"),
            hint=say("Empty to only defend, 0 for bare hands"),
            most=2,
        ),
        Blank("damage", say("Kind of damage"), hint=say("If not the usual"), most=1, choices=harms),
    ]
    filled = [blank._replace(text=state.draft.get(blank.key, "")) for blank in blanks]
    return Form(say("Contest: {name}", name=opponent.name), addresses.ContestRoll(prompt), filled)


def _challenge(books: Books, contest: Standing) -> tuple[list[str], Rows]:
    prompt, state, (challenger, opponent) = contest
    side = state.sides[0]
    assert side.action is not None and side.weapon is not None
    pool = books.edition.read_roll(side.action, challenger).full_text
    if challenger.is_npc:
        declared = say("{name} has declared.", name=challenger.name)
    elif side.weapon.rating:
        declared = say(
            "{name} will roll {pool}, weapon +{weapon}.",
            name=challenger.name,
            pool=pool,
            weapon=side.weapon.rating,
        )
    else:
        declared = say("{name} will roll {pool}.", name=challenger.name, pool=pool)
    lines = [declared, say("Both roll when {name} answers.", name=opponent.name)]
    answer = Button(say("Answer"), addresses.ContestAnswer(prompt), ButtonStyle.primary)
    return list(map(escape, lines)), [
        [answer, Button(say("Cancel"), addresses.ContestCancel(prompt))]
    ]


def _results(
    books: Books, screen: Screen, contest: Standing, *, dice: bool
) -> tuple[list[str], Rows]:
    prompt, state, both = contest
    lines: list[str] = []
    rows: Rows = []
    pairs = list(zip(both, state.sides, strict=True))
    undecided = [character.name for character, side in pairs if side.may_reroll(character)]
    won = margins(*state.sides, books.edition.tie)
    for character, side in pairs:
        result, offers = side.result, character.offers(side.roll_id)
        if undecided:  # one Keep serves both sides
            offers = [offer for offer in offers if not offer.needs_win and offer.choice != "keep"]
        else:
            offers = [offer for offer in offers if (character.id in won) in offer.needs_win]
            result = side.outcome(won=character.id in won)
        lines += answer_lines(
            character.name, character.whose(), result, screen.art, dice=dice, first=side.first
        )
        address = partial(addresses.ContestChoice, prompt, character.id)
        rows += offer_controls(
            offers, address, npc=character.is_npc, prefix=f"{character.name[:20]}: "
        )
    if undecided:
        lines.append(escape(say("Waiting for {names:and} to reroll or keep.", names=undecided)))
        return lines, [
            *rows,
            [Button(say("Keep"), addresses.ContestKeep(prompt), ButtonStyle.primary)],
        ]

    hits = []
    for (winner, side), (loser, losing_side) in zip(pairs, reversed(pairs), strict=True):
        if winner.id not in won:
            continue
        verdict = phrase("{name} wins by a margin of {margin}.")
        if len(won) > 1:
            verdict = phrase("{name} hits with a margin of {margin}.")
        lines.append(f"**{say(verdict, name=escape(winner.name), margin=won[winner.id])}**")
        if side.weapon and not losing_side.took_damage:
            hit = addresses.ContestHit(prompt, loser.id)
            hits.append(
                Button(say("Apply damage to {name}", name=loser.name), hit, ButtonStyle.danger)
            )
    if not won:
        lines.append(f"**{say('Neither wins.')}**")
    if hits:
        rows.append(hits)
    return lines, rows
