"""The `/character` commands: making, editing, teaching, submitting and retiring."""

import asyncio

import discord
from discord.app_commands import Range
from discord.ext import commands

from bot.files import exports
from bot.interactions import boards
from bot.interactions.imports import ask_for_sheet, import_sheet
from bot.interactions.members import members_among
from bot.interactions.options import (
    ClanName,
    Deletable,
    DifficultyOption,
    DisciplineName,
    DraftName,
    GenerationOption,
    NameOption,
    NewPower,
    PoolText,
    PowerName,
    Retiree,
    SheetText,
    Who,
    WhoOrGroup,
    player_of,
)
from bot.interactions.request import Request
from bot.interactions.routing import control, slash
from bot.render import addresses
from bot.render import builder as render_builder
from bot.render import characters as render_characters
from bot.render.characters import character_list
from bot.render.form import form_panel
from bot.render.replies import Form, Reply, aside, confirmation
from bot.render.roster import RosterPage, roster_button, roster_page
from bot.render.style import escape
from bot.services import builder, characters, privacy, rights, roster, settling
from rules.model.actions import Forget, Learn
from rules.model.character import Character
from rules.model.sheet import Kind
from rules.shared.characters import Rename, Restore, Retire, check_name
from rules.shared.editing import Edit
from rules.text.common_refusals import STORYTELLER_DELETES
from rules.text.language import say
from rules.text.refusals import Mistake
from rules.text.tidying import tidy


class Characters(commands.GroupCog, name="character", description="Make and keep your characters"):
    @slash("set")
    async def set_traits(
        self, request: Request, traits: SheetText, character: WhoOrGroup | None = None
    ) -> Reply:
        """Set any rating, tracker or condition.

        Args:
            traits: Like str=3, melee 2 (swords), hunger+1, torpor=no
        """
        return await request.play(Edit(text=traits), character)

    @slash("use")
    async def use(self, request: Request, character: Who) -> Reply:
        """Choose which character your commands are about.

        Args:
            character: Who to play in this channel
        """
        return _choose(request, await roster.find(request.context, character))

    @control(addresses.Use)
    async def press_play(self, request: Request, address: addresses.Use) -> Reply:
        return _choose(request, await roster.by_id(request.context, address.character))

    @slash("list")
    async def list_characters(self, request: Request) -> Reply:
        """The characters that you can play in this chronicle."""
        reply = await character_list(request.context)
        if request.context.is_storyteller:
            reply.controls = [[roster_button()]]
        return reply

    @control(RosterPage)
    async def show_roster(self, request: Request, address: RosterPage) -> Reply:
        everyone = await roster.of_players(request.context)
        players = {each.player for each in everyone}
        members = await members_among(request, list(players))
        names = {key: tidy(member.display_name) for key, member in members.items()}
        gone = await roster.last_names(request.context, players - members.keys())
        return request.in_place(roster_page(request.screen, everyone, names, gone, address.part))

    @slash("rename")
    async def rename(
        self, request: Request, name: NameOption, character: Who | None = None
    ) -> Reply:
        """Give a character a new name.

        Args:
            name: The new name
        """
        found = await roster.find(request.context, character)
        action = Rename(name=name)
        await roster.require_room(request.context, found.but(name=check_name(action.name)))
        return request.perform(found, action)

    @slash("retire")
    async def retire(self, request: Request, character: Who | None = None) -> Reply:
        """Take a character out of play. Nothing is deleted."""
        found = await roster.find(request.context, character)
        return request.perform(await settling.before_retiring(request.context, found), Retire())

    @slash("delete")
    async def delete(
        self,
        request: Request,
        character: Deletable | None = None,
        player: discord.Member | discord.User | None = None,
    ) -> Reply:
        """Storyteller: delete a character and their history for good. It asks first.

        Args:
            character: Who, in play or retired
            player: Delete all of this player's characters instead
        """
        context = request.context
        rights.require_storyteller(context, say(STORYTELLER_DELETES))
        if bool(character) == bool(player):
            raise Mistake(say("Choose either a `character` or a `player`."))
        key = (await roster.find(context, character, retired=None)).id if character else 0
        address = addresses.DeleteCharacters(key, player.id if player else 0)
        summaries = await privacy.to_delete(context, address.character, address.player)
        text = say(
            "This deletes {names:and} for good, with their history.",
            names=[summary.name for summary in summaries],
        )
        return confirmation(
            say("Delete?"), text, label=say("Delete for good"), address=address, tone="dire"
        )

    @control(addresses.DeleteCharacters)
    async def really_delete(self, request: Request, address: addresses.DeleteCharacters) -> Reply:
        context = request.context
        summaries = await privacy.to_delete(context, address.character, address.player)
        boards.close_fights(request, await privacy.delete_characters(context, summaries))
        return Reply()

    @slash("restore")
    async def restore(self, request: Request, character: Retiree | None = None) -> Reply:
        """Bring a retired character back.

        Args:
            character: Who, if you have retired more than one
        """
        return request.perform(await characters.to_restore(request.context, character), Restore())

    @slash("transfer")
    async def transfer(
        self,
        request: Request,
        player: discord.Member | None = None,
        npc: bool = False,
        character: Who | None = None,
    ) -> Reply:
        """Hand a character to another player.

        Args:
            player: Who plays them from now on
            npc: Storyteller: make them an NPC instead
        """
        found = await roster.find(request.context, character)
        if npc == bool(player):
            raise Mistake(say("Choose either a `player`, or `npc: True`."))
        await characters.transfer(
            request.context, found, None if npc else player_of(request, player)
        )
        if player is None:
            return Reply()
        return Reply(
            content=say(
                "{name} now belongs to {player}.", name=escape(found.name), player=player.mention
            )
        )

    @slash("build")
    async def build(
        self, request: Request, name: DraftName = "", player: discord.Member | None = None
    ) -> Reply | Form:
        """Build a character step by step with menus, or continue an unfinished one.

        Args:
            name: What they are called. Leave it out to resume your latest draft
            player: Storyteller: whose character it is, if not yours
        """
        context, whose = request.context, player_of(request, player)
        building = await builder.begin_or_resume(context, name, whose)
        if building is None:
            return render_builder.name_form(addresses.NewBuild(player=whose))
        return render_builder.message(context, building)

    @slash("create")
    async def create(
        self,
        request: Request,
        name: NameOption,
        kind: Kind | None = None,
        clan: ClanName = "",
        generation: GenerationOption | None = None,
        traits: SheetText = "",
        player: discord.Member | None = None,
    ) -> Reply:
        """Make a character. A name is enough to start.

        Args:
            name: What they are called
            kind: A vampire, unless you say otherwise
            clan: Their clan or bloodline
            generation: In V20 it sets the Blood Pool
            traits: Like str=3 dex=2 melee=3 (swords)
            player: Storyteller: whose character it is, if not yours
        """
        action = characters.creation(
            name, kind, clan, generation, traits, player_of(request, player)
        )
        context = request.context
        arrival = await characters.make(context, action)
        return render_characters.created(context, request.screen, arrival)

    @slash("import")
    async def import_character(
        self,
        request: Request,
        file: discord.Attachment | None = None,
        name: NameOption = "",
        player: discord.Member | None = None,
        character: Who | None = None,
    ) -> Reply | Form:
        """Bring in a character from another bot, a sheet builder, a PDF or your notes.

        Args:
            file: JSON, a fillable PDF or text. Leave it out to paste
            name: A name, if not the one in the file
            player: Storyteller: whose character it is, if not yours
            character: Update this character. By default, yours of the same name
        """
        if file is None:
            return await ask_for_sheet(request, name, player_of(request, player), character)
        return await import_sheet(request, file, name, player_of(request, player), character)

    @slash("export")
    async def export_character(self, request: Request, character: Who | None = None) -> Reply:
        """Download a character as JSON, to keep or to import elsewhere."""
        found = await roster.find(request.context, character, retired=None)
        if found.is_npc:
            text = say("`/npc import` reads {name} back in.", name=found.name)
        else:
            text = say("`/character import` reads {name} back in.", name=found.name)
        reply = aside(say("Character exported"), text)
        reply.file = lambda: asyncio.to_thread(exports.character_file, found)
        return reply

    @slash("edit")
    async def edit(self, request: Request, character: Who | None = None) -> Reply:
        """Fill in a sheet step by step, or paste it from your notes."""
        found = await roster.find(request.context, character)
        rights.require_editable(request.context, found)
        return form_panel(request.context, found)

    @slash("learn")
    async def learn(
        self,
        request: Request,
        power: NewPower,
        discipline: DisciplineName = "",
        level: Range[int, 1, 9] | None = None,
        cost: Range[int, 0, 10] | None = None,
        pool: PoolText | None = None,
        difficulty: DifficultyOption | None = None,
        willpower: Range[int, 0, 10] | None = None,
        stains: Range[int, 0, 10] | None = None,
        primary: bool | None = None,
        character: Who | None = None,
    ) -> Reply:
        """Learn a power or a rite, or change its numbers.

        Args:
            power: From the catalogue, or the name of your own
            discipline: For one of your own: its Discipline, or ritual, ceremony or formula
            level: For one of your own: up to 5 (V5), or 9 (V20). For a path, its dots
            cost: Rouse Checks (V5) or blood (V20), if not the usual
            pool: Its pool if not the usual, or none
            difficulty: Its difficulty if not the usual, or 0 for none
            willpower: The Willpower that it costs, if not the usual
            stains: V5: the Stains that it costs, if not the usual
            primary: V20: whether this path is the one that rises with its Discipline
        """
        action = Learn(
            power=power,
            discipline=discipline,
            level=level,
            cost=cost,
            pool=pool,
            difficulty=difficulty,
            willpower=willpower,
            stains=stains,
            primary=primary,
        )
        return await request.play(action, character)

    @slash("forget")
    async def forget(
        self, request: Request, power: PowerName, character: Who | None = None
    ) -> Reply:
        """Take a power or a rite off the sheet.

        Args:
            power: Which one
        """
        return await request.play(Forget(power=power), character)

    @slash("submit")
    async def submit(self, request: Request, character: Who | None = None) -> Reply:
        """Send a new character to the Storytellers for approval."""
        post, _ = boards.submit(request, await roster.find(request.context, character))
        return post


def _choose(request: Request, character: Character) -> Reply:
    roster.choose(request.context, character)
    return aside(
        say("Character chosen"), say("You are playing {name}.", name=character.name), tone="good"
    )
