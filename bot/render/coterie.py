"""A coterie's page and its forms, and the Storyteller's board of everyone."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from string import ascii_uppercase

from discord import ButtonStyle, Embed

from bot.render import addresses
from bot.render.addresses import Address
from bot.render.bonds import PackVaulderie
from bot.render.dice import TEXT_DICE, DiceArt
from bot.render.pages import CHARACTERS_PER_MESSAGE, ROWS, paged
from bot.render.replies import (
    MENU_OPTIONS,
    Blank,
    Button,
    Form,
    Menu,
    Reply,
    Screen,
    aside,
    confirmation,
)
from bot.render.sheet import at_a_glance
from bot.render.style import add_section, card, escape, grid, notice
from bot.services import bonds, rights, ties
from bot.services import coterie as coteries
from bot.services.context import Context
from bot.services.coterie import Invited
from bot.services.panel import tag_of
from bot.store import characters
from rules.model.character import Character
from rules.model.chronicle import Chronicle
from rules.model.play import Scene
from rules.model.sheet import Coterie
from rules.shared.clock import is_held_back
from rules.shared.coterie import write_traits
from rules.text import limits
from rules.text.language import labelled, name_of, say, say_count
from rules.text.typed import bullets
from rules.v5.hunting import chasse_difficulty

CHARACTERS_PER_PAGE = 10
ROOM_FOR_EMOJI = CHARACTERS_PER_MESSAGE - 100  # less the footer
TRAITS_LENGTH = 400


class CoterieView(Address, name="coterie-view"):
    character: int = 0  # a member, whom the board's menu gives as its value


class CoterieButton(Address, name="coterie-press"):
    character: int
    step: str  # "start", "edit", "invite", "roll" or "leave"
    draft: int = 0  # the answers of a form that was refused


class CoterieForm(Address, name="coterie-form"):
    character: int
    step: str  # "start", "edit", "invite" or "roll"
    shown: str = ""  # a tag for each blank as the form first had it, with dashes between


class CoterieRemove(Address, name="coterie-remove"):
    character: int
    removed: int = 0  # a menu gives it as its value


class InvitationAnswer(Address, name="invitation"):
    character: int
    sent_in: int
    yes: int


class EditTenets(Address, name="tenets"):
    chronicle: int
    draft: int = 0


class SaveTenets(Address, name="tenets-form"):
    chronicle: int


async def coterie_board(context: Context, screen: Screen, page: int, part: int) -> Reply:
    rights.require_storyteller(context, say("Only a Storyteller can see every character at once."))
    chronicle, size = context.chronicle, CHARACTERS_PER_PAGE
    summaries = await characters.summaries(context.tx, chronicle.id)
    pages = math.ceil(len([summary for summary in summaries if not summary.retired]) / size)
    stored = await characters.scene_first(context.tx, chronicle, context.channel, size, page * size)
    shown = [context.caught_up(each) for each in stored]
    embed = _embed(shown, context.scene(), screen.art)
    if len(embed) > ROOM_FOR_EMOJI:  # one message in text is better than two in pictures
        embed = _embed(shown, context.scene(), TEXT_DICE)
    if pages > 1:
        embed.set_footer(text=say("Page {page} of {pages}", page=page + 1, pages=pages))
    reply = paged(screen, embed, addresses.CoteriePage, part, page, page + 1 < pages)
    reply.controls = [*await _coteries_menu(context), *reply.controls]
    return reply


def _embed(shown: Sequence[Character], scene: Scene, art: DiceArt) -> Embed:
    chronicle = scene.chronicle
    nobody = say("There are no characters yet. Players can make one with `/character build`.")
    if chronicle.locked_sheets:
        nobody = say(
            "There are no characters yet. To make one for a player, use `/character build` "
            "with its `player` option."
        )
    lines = [] if shown else [nobody]
    if chronicle.calendar.unheard:
        lines.append(
            say(
                "I could not post the last scheduled announcement. `/ledger everyone: True` shows "
                "what happened."
            )
        )
    title = say("{name}: night {night}", name=chronicle.name, night=chronicle.night)
    embed = card(
        chronicle.name if chronicle.calendar.nights == "personal" else title, lines, "blood"
    )
    for character in shown:
        heading = [character.name]
        if character.is_npc:
            heading.append(say("NPC"))
        if character.now.scene == scene.channel:
            heading.append(say("in this scene"))
        glance = at_a_glance(character, scene.lived_by(character), art)
        add_section(embed, escape(" · ".join(heading)), glance + _own_night(character, scene))
    return embed


def _own_night(character: Character, scene: Scene) -> list[str]:
    chronicle, now = scene.chronicle, character.now
    if chronicle.calendar.nights == "personal" and now.rose_at:
        return [say("Night {night}, woke <t:{when}:R>", night=now.night, when=int(now.rose_at))]
    if chronicle.calendar.nights == "personal":
        return [say("Night {night}", night=now.night)]
    if not is_held_back(character, scene):
        return []
    behind = say_count(
        "{count} night behind, in an unfinished scene",
        "{count} nights behind, in an unfinished scene",
        chronicle.night - now.night,
    )
    return [behind]


async def _coteries_menu(context: Context) -> list[Menu]:
    """Return a menu of the first coteries by name, or nothing if the chronicle has none."""
    found = await characters.coteries(context.tx, context.chronicle.id, MENU_OPTIONS)
    options = [(str(member), name) for member, name in found]
    placeholder = say("Open a pack") if _is_pack(context) else say("Open a coterie")
    return [Menu(placeholder, CoterieView(), options)] if options else []


async def coterie_page(context: Context, own: Character) -> Reply:
    """Show a character's coterie, or else their invitations and a button to start one."""
    coterie = own.standing.coterie
    if coterie is None:
        return await _page_without_one(context, own)
    members = await coteries.members_of(context, coterie)
    invited = await coteries.invited_by(context, coterie)
    embed = notice(coterie.name, coterie.notes, tone="blood")
    add_section(embed, say("Members"), [escape(", ".join(map(_member_name, members)))])
    if invited:
        names = (_invited_name(context, each) for each in invited)
        add_section(embed, say("Invited"), [escape(", ".join(names))])
    domain = [_domain_line(*each) for each in coterie.traits if each[0] in own.DOMAIN]
    add_section(embed, say("Domain"), domain)
    if backgrounds := tuple(each for each in coterie.traits if each[0] not in own.DOMAIN):
        add_section(embed, say("Shared Backgrounds"), [write_traits(backgrounds)])
    if not coteries.may_rate(context):
        embed.set_footer(text=say("Only a Storyteller can set shared traits in this chronicle."))
    if _is_pack(context) and context.is_storyteller:
        add_section(embed, say("Vinculi"), await _vinculi_table(context, members))

    press = partial(CoterieButton, own.id)
    buttons = [
        Button(say("Edit"), press("edit")),
        Button(say("Invite…"), press("invite")),
        Button(say("Leave"), press("leave")),
    ]
    if _is_pack(context) and len(members) > 1:
        buttons.insert(0, Button(say("Vaulderie"), PackVaulderie(own.id), ButtonStyle.primary))
    rollable = [(trait, f"{name_of(trait)} {dots}") for trait, dots in coterie.traits]
    removable = [(str(each.character.id), _invited_name(context, each)) for each in invited]
    removable += [
        (str(each.id), each.name)
        for each in members
        if each.id != own.id and coteries.may_remove(context, each)
    ]
    menus = [
        Menu(say("Roll a shared trait"), press("roll"), rollable),
        Menu(say("Remove someone"), CoterieRemove(own.id), removable),
    ]
    return Reply([embed], private=True, controls=[buttons, *(m for m in menus if m.options)])


async def _page_without_one(context: Context, own: Character) -> Reply:
    if _is_pack(context):
        title, start = say("{name} has no pack", name=own.name), say("Start a pack")
    else:
        title, start = say("{name} has no coterie", name=own.name), say("Start a coterie")
    invitations = (await coteries.invitations_to(context, own))[:ROWS]
    lines = [say("Start one and invite the others, or ask a member to invite you.")]
    lines += [say("{coterie} has invited you.", coterie=each.coterie.name) for each in invitations]
    reply = aside(title, *lines)
    rows = []
    for each in invitations:
        answer = partial(InvitationAnswer, own.id, each.invitation.sent_in)
        join = say("Join {coterie}", coterie=each.coterie.name)
        rows.append(
            [Button(join, answer(1), ButtonStyle.primary), Button(say("Decline"), answer(0))]
        )
    reply.controls = [*rows, [Button(start, CoterieButton(own.id, "start"))]]
    return reply


def invitation_card(
    context: Context, coterie: Coterie, waiting: Sequence[Invited], joined: Character | None = None
) -> Reply:
    """Show the table an invitation, with a button for each guest who has yet to answer it."""
    lines = [say("{name} has joined.", name=_name_here(context, joined))] if joined else []
    names = [_name_here(context, each.character) for each in waiting]
    buttons = [
        Button(
            labelled(name, say("Join")),
            InvitationAnswer(each.character.id, each.invitation.sent_in, 1),
            ButtonStyle.primary,
        )
        for name, each in zip(names, waiting, strict=True)
    ]
    if names:
        invited = say_count(
            "{names:and} is invited to join.",
            "{names:and} are invited to join.",
            len(names),
            names=names,
        )
        lines += [invited, say("To decline, use `/coterie`.")]
    embed = notice(coterie.name, *lines, tone="blood")
    return Reply([embed], controls=[buttons[at : at + 5] for at in range(0, len(buttons), 5)])


def coterie_form(context: Context, own: Character) -> Form:
    """Ask for a coterie's name, traits and notes, and for a new one whom to invite."""
    coterie = own.standing.coterie
    shown = coterie or Coterie(id=0, name="", members=())
    blanks = [Blank("name", say("Name"), shown.name, most=limits.NAME_LENGTH, required=True)]
    if coterie is None:
        blanks.append(_invite_blank(required=False))
    if coteries.may_rate(context):
        label = say("Shared Backgrounds and Domain") if own.DOMAIN else say("Shared Backgrounds")
        example = write_traits((("contacts", 2), ("herd", 1), *((each, 1) for each in own.DOMAIN)))
        hint = say("Like {example}", example=example)
        text = write_traits(shown.traits)
        blanks.append(Blank("traits", label, text, hint, most=TRAITS_LENGTH, long=True))
    hint = say("Such as its territory, its leaders or its Flaws")
    blanks.append(Blank("notes", say("Notes"), shown.notes, hint, limits.NOTE_LENGTH, long=True))
    title = say("Your pack") if _is_pack(context) else say("Your coterie")
    if coterie is None:
        return Form(title, CoterieForm(own.id, "start"), blanks)
    tags = "-".join(_tag_of_blank(each.key, each.text) for each in blanks)
    return Form(title, CoterieForm(own.id, "edit", tags), blanks)


def changed_answers(address: CoterieForm, answers: Mapping[str, str]) -> dict[str, str]:
    """Leave out the blanks that were not touched, since another member may have edited them."""
    tags = address.shown.split("-")
    return {key: text for key, text in answers.items() if _tag_of_blank(key, text) not in tags}


def invite_form(own: Character) -> Form:
    title = coteries.of(own).name
    return Form(title, CoterieForm(own.id, "invite"), [_invite_blank(required=True)])


def roll_form(own: Character, trait: str) -> Form:
    """Ask for the rest of a pool that begins with a shared trait."""
    hint = say("Add an Attribute, a Skill or a difficulty, as in /roll")
    blank = Blank(
        "pool", say("What to roll"), name_of(trait), hint, limits.POOL_LENGTH, required=True
    )
    return Form(say("Roll a shared trait"), CoterieForm(own.id, "roll"), [blank])


def refilled(form: Form, answers: Mapping[str, str]) -> Form:
    """Return a form with these earlier answers in its blanks."""
    blanks = [each._replace(text=answers.get(each.key, each.text)) for each in form.blanks]
    return form._replace(blanks=blanks)


def leave_question(own: Character) -> Reply:
    return confirmation(
        say("Leave {coterie}?", coterie=coteries.of(own).name),
        say(
            "Shared traits stay with the other members. If {name} is the last member, they are "
            "lost.",
            name=own.name,
        ),
        label=say("Leave"),
        address=CoterieRemove(own.id, own.id),
    )


def tenets_form(chronicle: Chronicle) -> Form:
    hint = say("One on each line, up to {most}", most=limits.TENETS)
    most = limits.TENETS * (limits.NOTE_LENGTH + 1)
    blank = Blank("tenets", say("Tenets"), "\n".join(chronicle.tenets), hint, most, long=True)
    return Form(say("The chronicle's Tenets"), SaveTenets(chronicle.id), [blank])


def tenets_reminder(chronicle: Chronicle, character: Character) -> Reply:
    """Recall any Tenets after a Stain. It is private, since it lists the Convictions too."""
    if not chronicle.tenets:
        return Reply()
    embed = notice(
        say("What {name} lives by", name=character.name),
        say("Breaking a Tenet brings Stains. Doing so for a Conviction can spare one or more."),
    )
    add_section(embed, say("Tenets"), map(escape, bullets(chronicle.tenets)))
    add_section(embed, name_of("convictions"), map(escape, bullets(character.story.convictions)))
    return Reply([embed], private=True)


def _tag_of_blank(key: str, text: str) -> str:
    return tag_of(f"{key}/{text}")


def _is_pack(context: Context) -> bool:
    return context.chronicle.edition == "v20"


def _invite_blank(*, required: bool) -> Blank:
    hint = say("Characters' names, with commas between")
    most = limits.COTERIE_MEMBERS * limits.NAME_LENGTH
    return Blank("invite", say("Whom to invite"), hint=hint, most=most, required=required)


def _member_name(member: Character) -> str:
    return say("{name} (retired)", name=member.name) if member.retired else member.name


def _name_here(context: Context, character: Character) -> str:
    return character.name if ties.is_known_here(context, character) else say("someone unknown")


def _invited_name(context: Context, invited: Invited) -> str:
    character = invited.character
    return character.name if context.has_met(character) else say("someone unknown")


def _domain_line(trait: str, dots: int) -> str:
    if trait == "chasse":
        effect = say("hunting there is at difficulty {number}", number=chasse_difficulty(dots))
    elif trait == "lien":
        effect = say("{dice:+} to pools for dealing with locals or investigating there", dice=dots)
    else:
        effect = say("{dice:+} to enemies' pools to enter or spy there", dice=-dots)
    return labelled(f"**{name_of(trait)} {dots}**", effect)


async def _vinculi_table(context: Context, members: Sequence[Character]) -> list[str]:
    """Return each member's Vinculum to each other. Letters keep it narrow enough for a phone."""
    if len(members) < 2:
        return []
    letters = ascii_uppercase[: len(members)]
    rows: list[list[object]] = [["", *letters]]
    for letter, member in zip(letters, members, strict=True):
        ratings = await bonds.vinculi_of(context, member)
        rows.append([letter, *(ratings.get(other.id) or "-" for other in members)])
    key = " · ".join(f"**{at}** {escape(m.name)}" for at, m in zip(letters, members, strict=True))
    return [say("Each row shows that member's Vinculum to each of the others."), key, grid(rows)]
