"""What waits for a Storyteller (a sheet, a claim for XP or a purchase), and the verdict on it."""

from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

from pydantic_core import to_json

from bot.services import rights, roster, xp
from bot.services.context import Context, Report
from bot.store import characters, chronicles, ledger, records
from bot.store.characters import PlayerCharacter
from bot.store.transactions import Transaction
from rules.model.character import Character
from rules.model.chronicle import Chronicle, Purchases
from rules.model.events import Change, Fact, Note, Shift, fact
from rules.model.sheet import XpRequest
from rules.resolve import resolve
from rules.shared.approval import Approve, RequireApproval, has_fixed_ratings, needs_approval
from rules.shared.xp import ClaimXp, GrantRequest, find_request
from rules.text.language import phrase, say
from rules.text.refusals import Mistake


class Application(records.Record):
    """Where something that waits was posted. Kept under its request's id, or its character's."""

    SORT = "application"
    channel: int
    message: int


class Waiting(NamedTuple):
    """One line of the list of all that waits."""

    at: int
    character: PlayerCharacter
    request: XpRequest | None  # None for a sheet


class Quote(NamedTuple):
    """What approving a claim or a purchase would do now."""

    request: XpRequest
    action: GrantRequest
    xp: int  # that would be awarded or spent
    outcome: Note | None  # None if it cannot be approved
    obstacle: str = ""  # why it cannot

    @property
    def fingerprint(self) -> int:
        """Return a checksum of what a Storyteller agrees to, which leaves out the XP balance."""
        changes = self.outcome.changes if self.outcome else ()
        return crc32(to_json([self.xp, [each for each in changes if not _moves_xp(each)]]))


async def start(context: Context, channel: int) -> None:
    """Turn approval on, or move it. Those in play count as approved, and the retired do not."""
    if context.chronicle.joining.approval_channel is None:
        for summary in await characters.summaries(context.tx, context.chronicle.id):
            if summary.player and summary.retired:
                context.act(
                    await roster.anyone(context, summary.id), RequireApproval(), summed_up=True
                )
    context.amend(joining=context.chronicle.joining.but(approval_channel=channel))
    context.announce("approval_started")


async def stop(context: Context) -> list[Application]:
    """Turn approval off, and return the posts that still ask for a verdict.

    Whoever was waiting is approved, so that they are not shut out if it starts again.
    """
    admitted, posts = [], []
    for summary in await characters.summaries(context.tx, context.chronicle.id):
        if summary.player is None:
            continue
        character = await roster.anyone(context, summary.id)
        if needs_approval(context.chronicle, character):
            if character.standing.approval == "submitted":
                posts.append(
                    await records.get(context.tx, context.chronicle.id, Application, summary.id)
                )
            context.act(character, Approve(), summed_up=True)
            if not summary.retired:
                admitted.append(summary.name)
    context.amend(joining=context.chronicle.joining.but(approval_channel=None))
    news = [fact("let_in", names=tuple(admitted))] if admitted else []
    context.announce("approval_stopped", *news)
    return [post for post in posts if post]


def channel_for(context: Context, character: Character) -> int:
    """Return the channel to submit a character in, or refuse if they need no approval."""
    channel = context.chronicle.joining.approval_channel
    if channel is None:
        raise Mistake(say("This chronicle needs no approval. Just play."))
    if not needs_approval(context.chronicle, character):
        raise Mistake(say("{name} needs no approval, and can play.", name=character.name))
    return channel


def set_purchases(context: Context, which: Purchases) -> None:
    """Choose which purchases wait for approval."""
    context.amend(joining=context.chronicle.joining.but(purchases=which))
    context.announce("purchases_set", purchases_fact(context.chronicle))


def purchases_fact(chronicle: Chronicle) -> Fact:
    """Return the line that says which purchases wait."""
    if chronicle.joining.purchases == "none":
        return fact("no_purchases_wait")
    if chronicle.joining.purchases == "all":
        return fact("all_purchases_wait")
    if chronicle.edition == "v5":
        return fact("disciplines_and_potency_wait")
    return fact("disciplines_wait")


async def claim(context: Context, character: Character, amount: int, reason: str) -> Character:
    """Put a claim for XP in the queue, or refuse one that the caps leave no room for."""
    chronicle = context.chronicle
    if chronicle.joining.approval_channel is None:
        raise Mistake(
            say(
                "This chronicle does not take XP claims. A Storyteller can turn them on with "
                "`/chronicle approval`."
            )
        )
    if character.is_npc:
        raise Mistake(say("An NPC makes no claims. Use `/xp award`."))
    room = await xp.room_for_claim(
        context, character, amount, chronicle.session, after_waiting=True
    )
    if room < amount:
        refusal = phrase(
            "{name} can claim only {xp} more XP, counting the claims that are already waiting. "
            "`/xp caps` shows the caps."
        )
        raise Mistake(say(refusal, name=character.name, xp=room))
    return context.act(character, ClaimXp(amount=amount, reason=reason)).character


async def quote(context: Context, character: Character, key: int) -> Quote:
    """Work out a waiting request afresh, against the sheet and the caps as they are now."""
    request = find_request(character, key)
    action = GrantRequest(request=key)
    if request.is_claim:
        room = await xp.room_for_claim(
            context, character, request.xp, request.session, after_waiting=False
        )
        if not room:
            obstacle = say("{name} has reached a cap on XP.", name=character.name)
            return Quote(request, action, 0, None, obstacle)
        action = action.but(amount=room)
    try:
        *_, step = resolve(action, character, context.scene(), lambda: 6)
    except Mistake as mistake:
        return Quote(request, action, 0, None, mistake.reason)
    outcome = step.events[0]
    assert isinstance(outcome, Note)
    return Quote(request, action, abs(step.character.xp - character.xp), outcome)


async def all_waiting(context: Context) -> list[Waiting]:
    """Return all that waits, oldest first. A player is given only their own."""
    everyone = await characters.of_players(context.tx, context.chronicle.id)
    known = [each for each in everyone if rights.may_play(context, each.player)]
    waiting = [Waiting(request.at, each, request) for each in known for request in each.xp_requests]
    sheets = {each.id: each for each in known if each.approval == "submitted"}
    for key, (at, _) in (await ledger.last_submissions(context.tx, list(sheets))).items():
        waiting.append(Waiting(at, sheets[key], None))
    return sorted(waiting, key=lambda each: (each.at, each.request.id if each.request else 0))


async def submitted_in(context: Context, character: Character) -> int:
    """Return the channel where a waiting sheet was submitted."""
    _, channel = (await ledger.last_submissions(context.tx, [character.id]))[character.id]
    return channel


async def players_channel(context: Context, character: Character) -> int:
    """Return the channel where a character's player last used them, or else this one."""
    assert character.player is not None
    return await ledger.last_channel(context.tx, character.id, character.player) or context.channel


async def forget_post(context: Context, key: int) -> Application | None:
    """Delete the record of where a sheet or a request was posted, and return it."""
    post = await records.get(context.tx, context.chronicle.id, Application, key)
    if post:
        records.delete(context.tx, context.chronicle.id, post)
    return post


async def forget_undone_posts(context: Context, undone: ledger.Entry) -> list[Application]:
    """Forget and return the post of the claim or purchase that an undone entry made, if any."""
    before, after = (
        {each["id"] for each in patch.get("standing", {}).get("xp_requests", ())}
        for patch in (undone.before, undone.after)
    )
    return [post for key in after - before if (post := await forget_post(context, key))]


async def enter_from_approval_channel(context: Context) -> None:
    """In an approval channel that belongs to no chronicle, take the one that posts there."""
    if context.here is None:
        served = await chronicles.in_server(context.tx, context.server)
        posting = [each for each in served if each.joining.approval_channel == context.channel]
        if len(posting) == 1:
            context.here = posting[0]


async def note_post(tx: Transaction, post: Application) -> Application | None:
    """Save where something was posted, and return the post that it replaces."""
    assert post.character is not None
    held = await characters.get(tx, post.character)
    if held is None:
        return None
    old = await records.get(tx, held.chronicle, Application, post.id)
    records.save(tx, held.chronicle, post)
    return old


async def context_about(context: Context, character: int) -> Context:
    """Return a context for a character's chronicle, to which this channel need not belong."""
    held = await characters.get(context.tx, character)
    chronicle = await chronicles.get(context.tx, held.chronicle) if held else None
    if chronicle is None or chronicle.server != context.server:
        raise Mistake(say("That character has been deleted."))
    if context.here and context.here.id != chronicle.id:  # whose log and boards must hear nothing
        return replace(
            context.about(chronicle), location=context.location, elsewhere=context.elsewhere
        )
    context.here = chronicle
    return context


async def up_for_review(context: Context, key: int) -> Character:
    """Return a submitted character for a Storyteller to judge, or say why they cannot."""
    if not context.is_storyteller:
        raise Mistake(say("Only one of the chronicle's Storytellers can approve or return that."))
    character = await roster.anyone(context, key)
    if not needs_approval(context.chronicle, character):
        raise Mistake(say("{name} is already approved.", name=character.name))
    if character.retired:
        raise Mistake(
            say("{name} has been retired since the sheet was submitted.", name=character.name)
        )
    if character.standing.approval != "submitted":
        raise Mistake(
            say(
                "{name}'s sheet was returned, and has not been submitted again yet.",
                name=character.name,
            )
        )
    return character


async def to_judge(context: Context, key: int) -> Character:
    """Return the character of a claim or a purchase, if the actor may judge it."""
    if not context.is_storyteller:
        raise Mistake(say("Only one of the chronicle's Storytellers can approve or return that."))
    return await roster.anyone(context, key)


async def to_reopen(context: Context, key: int) -> Character:
    """Return an approved character whose sheet a Storyteller may send back."""
    character = await to_judge(context, key)
    if not has_fixed_ratings(context.chronicle, character):
        raise Mistake(say("{name} has no approval to take back.", name=character.name))
    if character.standing.conflict:
        raise Mistake(
            say("{name} is in a conflict. Return the sheet once it is over.", name=character.name)
        )
    return character


async def reason_given(context: Context, character: Character, command_id: int) -> Report:
    """Return the report of why that command returned a sheet, a claim or a purchase."""
    entries = await ledger.of_roll(context.tx, character.id, command_id)
    if not entries:
        raise Mistake(
            say("That reason is too old to show here. It is still in the character's `/ledger`.")
        )
    return Report(entries[-1].events[-1], character.whose(), character.name)


def _moves_xp(change: Change) -> bool:
    return isinstance(change, Shift) and change.after is not None and change.after.id == "xp"
