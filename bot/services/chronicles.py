"""Starting a chronicle, and saying where it is played and who runs it."""

from collections.abc import Iterable

from bot.locales import LANGUAGES
from bot.services import rights
from bot.services.context import Context, Location, chronicle_at
from bot.store import chronicles, erasure
from rules.model.chronicle import Chronicle, EditionName
from rules.model.events import Fact, fact
from rules.shared.characters import check_name
from rules.text import limits
from rules.text.language import phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake
from rules.text.tidying import tidy
from rules.text.typed import fold


async def create(context: Context, name: str, edition: EditionName, language: str) -> None:
    others = await chronicles.in_server(context.tx, context.server)
    holder = await _claim(context, None)
    if len(others) >= limits.CHRONICLES_PER_SERVER:
        raise Mistake(
            say(
                "A server can have {most} chronicles at most. Remove one with `/chronicle delete` "
                "first.",
                most=len(others),
            )
        )
    context.here = Chronicle(
        id=context.command_id,
        server=context.server,
        name=_free_name(name, others),
        edition=edition,
        language=language,
        storytellers=frozenset({context.actor.id}),
    )
    context.amend()
    chronicles.link(context.tx, context.channel, context.here.id)
    context.announce(
        "chronicle_began",
        *_displaced(context, holder),
        fact("how_players_begin"),
        fact("how_to_change_language", language=LANGUAGES[language]),
        name=context.here.name,
        edition=context.edition.title,
    )


async def link(context: Context, name: str, elsewhere: Location | None) -> None:
    known = {each.name: each for each in await chronicles.in_server(context.tx, context.server)}
    holder = await _claim(context, elsewhere)
    if not known:
        raise Mistake(say("This server has no chronicle yet. Start one with `/chronicle create`."))
    if name:
        unknown = phrase("There is no chronicle in this server called {typed:quoted}.")
        context.here = known[Names(known).find(name, unknown)]
    elif len(known) == 1:
        (context.here,) = known.values()
    elif not (elsewhere and context.here):
        raise Mistake(say("Give the chronicle's `name`: {names:or}.", names=known))
    chronicles.link(context.tx, (elsewhere or context.location).channel, context.chronicle.id)
    context.announce("chronicle_linked", *_displaced(context, holder), name=context.chronicle.name)


async def unlink(context: Context, elsewhere: int | None) -> None:
    place = elsewhere if elsewhere and context.server else context.channel
    linked = await chronicles.linked_to(context.tx, place)
    if linked:
        context.here = linked
    if linked or not elsewhere:
        rights.require_storyteller(context, say("Only a Storyteller can unlink a channel."))
    if linked is None:
        raise Mistake(
            say(
                "That channel is not linked itself. If it gets its chronicle from its parent "
                "channel or its category, give that as the `channel`."
            )
        )
    chronicles.unlink(context.tx, place)
    context.announce("chronicle_unlinked", name=linked.name)


async def rename(context: Context, name: str) -> None:
    rights.require_storyteller(context, say("Only a Storyteller can rename the chronicle."))
    old, every = context.chronicle, await chronicles.in_server(context.tx, context.server)
    name = _free_name(name, (other for other in every if other.id != old.id))
    if name == old.name:
        raise Mistake(say("The chronicle is already called {name}.", name=name))
    context.amend(name=name)
    context.announce("chronicle_renamed", old=old.name, new=context.chronicle.name)


def change_storytellers(
    context: Context, user: int | None, role: int | None, role_name: str, *, remove: bool
) -> None:
    change = frozenset.difference if remove else frozenset.union
    users = change(context.chronicle.storytellers, [user] if user else [])
    roles = change(context.chronicle.storyteller_roles, [role] if role else [])
    if not (users or roles):
        raise Mistake(say("That would leave no Storyteller. Appoint another first."))
    if len(users) + len(roles) > limits.STORYTELLERS:
        raise Mistake(
            say("The limit is {most} Storytellers. Remove one first.", most=limits.STORYTELLERS)
        )
    context.amend(storytellers=users, storyteller_roles=roles)
    # A person is named only by a mention, so that `/privacy delete` leaves nothing of them here.
    who = [fact("everyone_with_role", role=tidy(role_name))] if role else []
    context.announce("storyteller_removed" if remove else "storyteller_appointed", *who)


def require_right_to_delete(context: Context) -> None:
    rights.require_storyteller(context, say("Only a Storyteller can delete the chronicle."))


def delete(context: Context, key: int) -> Chronicle:
    require_right_to_delete(context)
    chronicle = context.chronicle
    if chronicle.id != key:
        raise Mistake(
            say("This channel plays another chronicle now. Run `/chronicle delete` again.")
        )
    erasure.erase_chronicle(context.tx, key)
    context.here = None
    return chronicle


async def _claim(context: Context, elsewhere: Location | None) -> Chronicle | None:
    """Return the chronicle that is played there now, or refuse if the actor may not move it."""
    holder = await chronicle_at(context.tx, elsewhere) if elsewhere else context.here
    if holder and not context.actor.runs(holder):
        raise Mistake(
            say("A chronicle is played there already, and only its Storyteller can move it.")
        )
    return holder


def _displaced(context: Context, holder: Chronicle | None) -> list[Fact]:
    if holder is None or holder.id == context.chronicle.id:
        return []
    return [fact("chronicle_displaced", name=holder.name)]


def _free_name(typed: str, others: Iterable[Chronicle]) -> str:
    """Return a tidied name, or refuse it if another chronicle has it."""
    name = check_name(tidy(typed))
    if any(fold(other.name) == fold(name) for other in others):
        raise Mistake(
            say(
                "This server already has a chronicle called {name}. Pick another name, or bring "
                "that one here with `/chronicle link`.",
                name=name,
            )
        )
    return name
