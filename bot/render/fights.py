"""The one message that an attack or a contest lives in, and the workings behind it."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from discord import ButtonStyle, Embed

from bot.render import addresses
from bot.render.dice import DiceArt
from bot.render.events import dice_of, event_lines, ifs_of
from bot.render.group_rolls import answer_lines, check_lines
from bot.render.pages import first_that_fits
from bot.render.replies import Button, Controls, Reply, Screen
from bot.render.rolls import offer_row, reroll_price
from bot.render.style import card, escape
from bot.render.trackers import change_text, gauge_line, gauge_row
from bot.render.words import offer_label, summed, title_of, worded
from bot.services import rights
from bot.services.context import Context
from bot.services.fights import Board
from rules.model.audience import TABLE, Reader, seen_by
from rules.model.character import Character
from rules.model.events import Switch
from rules.model.gear import UNARMED
from rules.model.offers import Offer
from rules.shared import fights
from rules.shared.fights import Exchange
from rules.shared.group_rolls import Side
from rules.shared.wounds import Hit, track_of
from rules.text.language import labelled, name_of, phrase, say, say_count

Detail = Literal["dice", "story", "result"]

TITLE_LENGTH = 256
_DETAILS: tuple[Detail, ...] = ("dice", "story", "result")
_WORTH_NAMING = {  # by a roll's outcome
    "critical": phrase("{name} rolled a critical win."),
    "messy": phrase("{name} rolled a messy critical."),
    "bestial": phrase("{name} rolled a bestial failure."),
    "botch": phrase("{name} botched."),
}
_ANSWERS = {
    "dodge": phrase("{name}'s defence was a dodge."),
    "no_defence": phrase("{name} did not defend."),
    "helpless": phrase("{name} was helpless."),
    "unable": phrase("{name} was too hurt or too busy to defend."),
    "other": phrase("{name} defended."),
    "fight_back": phrase("{name} had already acted, and so fought only to defend."),
}


def fight_board(context: Context, screen: Screen, board: Board) -> Reply:
    """Draw an attack or a contest, in as much detail as fits in one message."""
    draw = _contest_embed if board.fight.is_contest else _attack_embed
    offers = _offers_by_character(context, board)
    price = reroll_price(offer for own in offers.values() for offer in own)
    footer = " · ".join([*price, *_house_rule_notes(board)])
    drawings = (draw(context, screen.art, board, each).set_footer(text=footer) for each in _DETAILS)
    controls = [*_answer_rows(board), *_offer_rows(board, offers), *_last_row(context, board)]
    return Reply([first_that_fits(drawings, screen.plain_text)], controls=controls, alone=True)


def workings_of(context: Context, screen: Screen, board: Board) -> Reply:
    """Show in private the dice and the arithmetic of each exchange, as the actor may see them."""
    embeds = []
    for exchange in board.fight.exchanges:
        if not exchange.pair.has_rolled:
            continue
        lines = _roll_lines(context, screen.art, board, exchange, context.reader, workings=True)
        if rights.may_play(context, board.fighters[exchange.target].player):
            lines.append(escape(exchange.why_unable))
        for side in exchange.pair.sides:
            if side.hit:
                lines += _blow_workings(
                    context, screen.art, board.fighters[side.character], side.hit
                )
        embeds.append(_card(_heading(board, exchange), lines))
    return Reply(embeds or [card(say("Nothing yet."))], private=True)


def _card(title: str, lines: Sequence[str]) -> Embed:
    embed = card(title, lines, "blood")
    embed.title = (embed.title or "")[:TITLE_LENGTH]
    return embed


def _heading(board: Board, exchange: Exchange) -> str:
    """Say who attacks whom with what, or who contests whom."""
    name, target = (board.fighters[side.character].name for side in exchange.pair.sides)
    weapon = exchange.pair.challenger.weapon
    if board.fight.is_contest or weapon is None:
        return say("{one} against {other}", one=name, other=target)
    if weapon.id == UNARMED:
        return say("{name} attacks {target}, unarmed", name=name, target=target)
    return say("{name} attacks {target}: {weapon:name}", name=name, target=target, weapon=weapon.id)


def _house_rule_notes(board: Board) -> list[str]:
    events = (event for _, _, hit in board.fight.hits for event in (*hit.rolls, *hit.dealt))
    rules = dict.fromkeys(rule for event in events for rule in event.house_rules)
    return [say("House rule: {rule:name}", rule=rule) for rule in rules]


# An attack


def _attack_embed(context: Context, art: DiceArt, board: Board, detail: Detail) -> Embed:
    """Draw each exchange in the order that it happened. A lone one's heading is the title."""
    exchanges = board.fight.exchanges
    lines = []
    for at, exchange in enumerate(exchanges):
        sentences = _story(context, board, exchange, detail)
        if len(exchanges) > 1:
            sentences.insert(0, f"▸ **{escape(_heading(board, exchange))}.**")
        if detail != "result":
            lines += _check_lines(board, exchange)
        lines.append(" ".join(filter(None, sentences)))
        if detail == "dice" and exchange.awaits_keep:
            lines += _open_dice(art, board, exchange)
        if detail != "result":
            lines += _track_lines(art, board, at)
    return _card(say("Attack") if len(exchanges) > 1 else _heading(board, exchanges[0]), lines)


def _story(context: Context, board: Board, exchange: Exchange, detail: Detail) -> list[str]:
    """Return an exchange's sentences: the result and the wound first, and then how it went."""
    pair, target = exchange.pair, board.fighters[exchange.target]
    manner = []
    if detail != "result":
        manner += [*_manner(board, exchange), *_typed_pool(board, pair.challenger)]
    if exchange.ending == "lapsed":
        return [say("The attack can no longer be made.")]
    if fights.must_be_asked(board.fight, exchange, board.fighters):
        waiting = phrase("Waiting for {name} to defend.")
        if target.is_seen_down:
            waiting = phrase("{name} is helpless, so this waits for their player or a Storyteller.")
        return [escape(say(waiting, name=target.name)), *manner]
    if not pair.has_rolled:
        return [say("This comes next."), *manner]

    sentences = [escape(_score(context, board, exchange)), *_wound_sentences(board, exchange)]
    if detail != "result":
        sentences += manner
        if not _hits_back(context, exchange):
            sentences.append(escape(_defence(target, exchange)))
        sentences += _manoeuvres(pair.opponent)
        sentences += _typed_pool(board, pair.opponent)
        sentences += map(escape, _notable(context, board, exchange))
    return sentences if exchange.ending else [*sentences, _waiting(context, board, exchange)]


def _manner(board: Board, exchange: Exchange) -> list[str]:
    """Return an attack's manoeuvres, and which action it is if the turn is not a plain one."""
    name = escape(board.fighters[exchange.attacker].name)
    counts = {"number": exchange.action, "held": exchange.actions}
    sentences = _manoeuvres(exchange.pair.challenger)
    if exchange.action > exchange.actions:
        too_many = say(
            "This is {name}'s action {number}, but the turn allows only {held}.",
            name=name,
            **counts,
        )
        sentences.append(f"⚠️ {too_many}")
    elif exchange.actions > 1:
        sentences.append(say("This is {name}'s action {number} of {held}.", name=name, **counts))
    return sentences


def _manoeuvres(side: Side) -> list[str]:
    names = [name_of(key) + (f" {times}" if times > 1 else "") for key, times in side.manoeuvres]
    return [f"*{', '.join(names)}.*"] if names else []


def _typed_pool(board: Board, side: Side) -> list[str]:
    """Return the pool that a player typed in place of the usual one. An NPC's stays hidden."""
    character = board.fighters[side.character]
    if side.typed_pool is None or character.is_npc:
        return []
    pool = side.typed_pool.full_text
    return [escape(say("{name} uses {pool}.", name=character.name, pool=pool))]


def _defence(target: Character, exchange: Exchange) -> str:
    weapon = exchange.pair.opponent.weapon
    if weapon is None:
        return say(_ANSWERS[exchange.answer or "other"], name=target.name)
    if weapon.id == UNARMED:
        return say("{name}'s defence was to fight back, unarmed.", name=target.name)
    return say(
        "{name}'s defence was to fight back ({weapon:name}).", name=target.name, weapon=weapon.id
    )


def _hits_back(context: Context, exchange: Exchange) -> bool:
    """Return whether the exchange ended with only the target's blow landing."""
    target = exchange.pair.opponent
    winners = list(exchange.pair.margins(context.edition))
    return bool(exchange.ending and target.weapon) and winners == [target.character]


def _score(context: Context, board: Board, exchange: Exchange) -> str:
    """Say who leads or has hit, with each side's successes."""
    pair = exchange.pair
    attacker, target = pair.sides
    winners = pair.margins(context.edition)
    if target.roll is None:
        name, count = board.fighters[attacker.character].name, attacker.successes
        if exchange.ending and attacker.character in winners:
            return say_count(
                "{name} hits with {count} success.",
                "{name} hits with {count} successes.",
                count,
                name=name,
            )
        if exchange.ending:
            return say("The attack misses.")
        return say_count(
            "{name} has {count} success.", "{name} has {count} successes.", count, name=name
        )

    leader, other = (target, attacker) if target.successes > attacker.successes else pair.sides
    name = board.fighters[leader.character].name
    score = _successes_to(leader.successes, other.successes)
    if not exchange.ending and leader.successes == other.successes:
        return say("The rolls are tied, {score}.", score=score)
    if not exchange.ending:
        return say("{name} leads, {score}.", name=name, score=score)
    if len(winners) > 1:
        return say("Both hit, {score}.", score=score)
    if attacker.character in winners and attacker.weapon:
        victim = board.fighters[target.character].name
        return say("{name} hits {target}, {score}.", name=name, target=victim, score=score)
    if target.weapon and _hits_back(context, exchange):
        hit = phrase("{name} hits back ({weapon:name}), {score}.")
        if target.weapon.id == UNARMED:
            hit = phrase("{name} hits back unarmed, {score}.")
        return say(hit, name=name, weapon=target.weapon.id, score=score)
    if target.successes > attacker.successes:
        return say("{name} avoids the attack, {score}.", name=name, score=score)
    return _miss(attacker.successes, target.successes)


def _successes_to(one: int, other: int) -> str:
    return say_count("{count} success to {other}", "{count} successes to {other}", one, other=other)


def _miss(attack: int, defence: int) -> str:
    """Say that an attack misses, and why if it has as many successes as the defence."""
    miss = say("The attack misses, {score}.", score=_successes_to(attack, defence))
    if attack and attack == defence:
        return " ".join([miss, say("A tie is not enough to hit.")])
    return miss


def _notable(context: Context, board: Board, exchange: Exchange) -> list[str]:
    """Return what the table should know of the rolls: a critical or worse, and what was paid."""
    winners, sentences = exchange.pair.margins(context.edition), []
    for side in exchange.pair.sides:
        character = board.fighters[side.character]
        result = side.outcome(won=character.id in winners) if exchange.ending else side.result
        seen = seen_by(TABLE, result, character.whose()) if result else None
        if seen is None:
            continue
        if seen.is_reroll:
            sentences.append(say("{name} rerolled.", name=character.name))
        if seen.outcome in _WORTH_NAMING:
            sentences.append(say(_WORTH_NAMING[seen.outcome], name=character.name))
        if changes := ", ".join(map(change_text, seen.changes)):
            sentences.append(f"({labelled(character.name, changes)})")
    return sentences


def _open_dice(art: DiceArt, board: Board, exchange: Exchange) -> list[str]:
    """Return the dice of each player who can still change them, and what they would come to."""
    lines = []
    for side in exchange.pair.sides:
        character = board.fighters[side.character]
        if side.is_open(character) and not character.is_npc:
            assert side.result is not None
            line = " ".join([dice_of(side.result, art), *ifs_of(side.result)])
            lines.append(labelled(escape(character.name), line))
    return lines


def _check_lines(board: Board, exchange: Exchange) -> list[str]:
    """Name the Rouse Checks that came before the dice, since their embeds follow the board."""
    both = ((board.fighters[side.character], side) for side in exchange.pair.sides)
    return [
        line for each, side in both for line in check_lines(each.name, each.whose(), side.first)
    ]


# A contest


def _contest_embed(context: Context, art: DiceArt, board: Board, detail: Detail) -> Embed:
    (exchange,) = board.fight.exchanges
    lines = [f"**{escape(_heading(board, exchange))}**"]
    if exchange.ending == "lapsed":
        lines.append(say("Contest called off"))
    elif not exchange.pair.has_rolled:
        lines += map(escape, _challenge(context, board, exchange))
    else:
        lines += _roll_lines(context, art, board, exchange, TABLE, dice=detail == "dice")
        if exchange.ending:
            lines += [*_verdicts(context, board, exchange), *_wound_sentences(board, exchange)]
        else:
            lines.append(_waiting(context, board, exchange))
    return card(say("Contest"), lines + _track_lines(art, board, 0), "blood")


def _challenge(context: Context, board: Board, exchange: Exchange) -> list[str]:
    """Say what the challenger will roll and what damage they would deal, less an NPC's numbers."""
    side = exchange.pair.challenger
    challenger, opponent = board.fighters[exchange.attacker], board.fighters[exchange.target]
    assert side.roll is not None
    if challenger.is_npc:
        lines = [say("{name} has declared.", name=challenger.name)]
    else:
        sentence = phrase("{name} will roll {pool}.")
        if rating := side.weapon.rating if side.weapon else 0:
            sentence = phrase("{name} will roll {pool}, weapon +{weapon}.")
        pool = context.edition.read_roll(side.roll, challenger).full_text
        lines = [say(sentence, name=challenger.name, pool=pool, weapon=rating)]
    if side.weapon:
        harm = side.weapon.harm or context.edition.harms[0]
        stakes = phrase("A win deals damage to {track:name}: {harm:lower}.")
        lines.append(say(stakes, track=side.track, harm=harm))
    return [*lines, say("Both roll when {name} answers.", name=opponent.name)]


def _verdicts(context: Context, board: Board, exchange: Exchange) -> list[str]:
    winners = exchange.pair.margins(context.edition)
    verdict = phrase("{name} wins by a margin of {margin}.")
    if len(winners) > 1:
        verdict = phrase("{name} hits with a margin of {margin}.")
    sentences = [
        say(verdict, name=board.fighters[key].name, margin=margin)
        for key, margin in winners.items()
    ]
    return [f"**{escape(each)}**" for each in sentences or [say("Neither wins.")]]


# What both have


def _waiting(context: Context, board: Board, exchange: Exchange) -> str:
    undecided = fights.undecided(context.edition, board.fight, exchange, board.fighters)
    names = [each.name for each in undecided]
    if any(
        offer.dice for each in undecided for offer in exchange.pair.side_of(each.id).offers(each)
    ):
        return escape(say("Waiting for {names:and} to reroll or keep the dice.", names=names))
    if names:
        return escape(
            say("Waiting for {names:and} to add a modifier or keep the dice.", names=names)
        )
    return ""


def _wound_sentences(board: Board, exchange: Exchange) -> list[str]:
    sentences = []
    for side in exchange.pair.sides:
        if hit := side.hit:
            sentences.append(f"**{escape(_wound(board.fighters[side.character], hit))}**")
            if hit.wounds and hit.is_corrected:
                sentences.append(say("A Storyteller adjusted it."))
            sentences += [escape(worded(remark)) for remark in hit.remarks]
    return sentences


def _wound(victim: Character, hit: Hit) -> str:
    if not hit.wounds and hit.is_corrected:
        sentence = phrase("{name}'s wound was taken back.")
    elif not hit.wounds and any(each.test == "soak" and each.successes for each in hit.rolls):
        sentence = phrase("{name} takes no damage after soak.")
    elif not hit.wounds:
        sentence = phrase("{name} takes no damage.")
    elif hit.staked:
        sentence = phrase("{name} takes {wounds:and}, and is staked.")
    elif hit.felled:
        sentence = phrase("{name} takes {wounds:and}, and is down.")
    elif hit.changed_nothing:
        sentence = phrase("{name} is already so hurt that {wounds:and} marks nothing more.")
    else:
        sentence = phrase("{name} takes {wounds:and}.")
    return say(sentence, name=victim.name, wounds=list(map(title_of, hit.wounds)))


def _track_lines(art: DiceArt, board: Board, at: int) -> list[str]:
    """Draw each player's track under the last exchange that wounded them, with what it brought."""
    lines = []
    for side in board.fight.exchanges[at].pair.sides:
        theirs = [
            hit
            for _, each, hit in board.fight.hits
            if each.character == side.character and hit.wounds
        ]
        if board.fighters[side.character].is_npc or not theirs or theirs[-1] is not side.hit:
            continue
        assert side.hit.gauge is not None
        changes = (change for hit in theirs for wound in hit.wounds for change in wound.changes)
        began = [escape(change_text(each)) for each in changes if isinstance(each, Switch)]
        lines.append(" · ".join([gauge_row(side.hit.gauge, art), *began]))
    return lines


def _roll_lines(
    context: Context,
    art: DiceArt,
    board: Board,
    exchange: Exchange,
    reader: Reader,
    *,
    dice: bool = True,
    workings: bool = False,
) -> list[str]:
    """Describe both rolls of an exchange, as far as this reader may know them."""
    winners, lines = exchange.pair.margins(context.edition), []
    for side in (side for side in exchange.pair.sides if side.roll):
        character = board.fighters[side.character]
        name, whose = character.name, character.whose()
        result = side.outcome(won=character.id in winners) if exchange.ending else side.result
        lines += answer_lines(name, whose, result, art, dice=dice, first=side.first, reader=reader)
        if workings and result and (seen := seen_by(reader, result, whose)):
            lines += [escape(worded(each)) for each in seen.workings]
        if result and side.penalty:
            written = summed([("", result.successes), *side.penalty])
            lines.append(escape(say("Successes: {sum} = {left}", sum=written, left=side.successes)))
    return lines


def _blow_workings(context: Context, art: DiceArt, victim: Character, hit: Hit) -> list[str]:
    """Describe a blow from its damage roll to its wound. A Storyteller also sees what is left."""
    lines = []
    for event in (*hit.rolls, *hit.dealt):
        if seen := seen_by(context.reader, event.but(changes=()), victim.whose()):
            lines += [f"**{escape(title_of(seen))}**", *event_lines(seen, art, compact=True)]
    if hit.is_corrected:
        lines.append(escape(_wound(victim, hit)))
    if rights.may_play(context, victim.player):
        now = escape(say("{name} now:", name=victim.name))
        lines.append(f"{now} {gauge_line(track_of(victim, hit.track), art)}")
    return lines


def _answer_rows(board: Board) -> Controls:
    prompt, fight, fighters = board
    asked = [each.target for each in fight.exchanges if fights.must_be_asked(fight, each, fighters)]
    if not asked:
        return []
    if fight.is_contest:
        answer = Button(say("Answer"), addresses.ContestAnswer(prompt), ButtonStyle.primary)
        return [[answer, Button(say("Cancel"), addresses.ContestCancel(prompt))]]
    address = partial(addresses.Defend, prompt)
    if all(fighters[key].is_seen_down for key in asked):
        return [[Button(say("Let it land"), address("no_defence"), ButtonStyle.danger)]]
    return [
        [
            Button(name_of("dodge"), address("dodge"), ButtonStyle.primary),
            Button(name_of("fight_back"), address("fight_back"), ButtonStyle.danger),
            Button(name_of("no_defence"), address("no_defence")),
            Button(say("Other defence"), addresses.DefendOtherwise(prompt)),
        ]
    ]


def _offers_by_character(context: Context, board: Board) -> dict[int, list[Offer]]:
    _, fight, fighters = board
    return {
        key: [offer for _, offer in offers]
        for key in fight.characters
        if (offers := fights.offers_to(context.edition, fight, fighters, key))
    }


def _offer_rows(board: Board, by_character: dict[int, list[Offer]]) -> Controls:
    """Return the controls for rerolls and other offers.

    In a contest each side has its own. In an attack they act on the roll of whoever presses.
    """
    prompt, fight, fighters = board
    if not fight.is_contest and len(by_character) > 1:
        labels = {each.choice: offer_label(each) for own in by_character.values() for each in own}
        buttons = [
            Button(label, addresses.FightChoice(prompt, key)) for key, label in labels.items()
        ]
        return [buttons[at : at + 5] for at in range(0, len(buttons), 5)][:3]
    rows = [
        row
        for key, own in by_character.items()
        for row in offer_row(
            own,
            partial(addresses.FightChoice, prompt, character=key),
            npc=fighters[key].is_npc,
            whose=fighters[key].name[:20] if fight.is_contest else "",
        )
    ]
    return rows[: 4 if fight.is_contest else 3]


def _last_row(context: Context, board: Board) -> Controls:
    prompt, fight, fighters = board
    buttons = []
    if fight.waiting_sides:
        buttons.append(Button(say("Keep"), addresses.FightKeep(prompt), ButtonStyle.primary))
    elif fights.next_step(context.edition, fight, fighters):
        buttons.append(Button(say("Go on"), addresses.FightKeep(prompt), ButtonStyle.primary))
    for key in fights.yet_to_take_damage(context.edition, fight):
        label = say("Apply damage to {name}", name=fighters[key].name)
        buttons.append(Button(label, addresses.ContestHit(prompt, key), ButtonStyle.danger))
    for key, side in {side.character: side for _, side, hit in fight.hits if hit.wounds}.items():
        for offer in side.wound_offers(fighters[key]):
            label = labelled(fighters[key].name[:20], offer_label(offer))
            buttons.append(Button(label, addresses.FightWound(prompt, key, offer.choice)))
    buttons = buttons[:3]
    if fight.hits or (fight.latest_rolls() and not fight.is_contest):
        buttons.append(Button(say("Show workings"), addresses.Workings(prompt)))
    if fight.hits:
        buttons.append(Button(say("Adjust damage"), addresses.Adjust(prompt)))
    return [buttons] if buttons else []
