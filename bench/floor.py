"""The least that a discord.py bot can do: `/roll` answers with two fixed embeds and buttons."""

import os

import discord


def main():
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="Roll dice")
    async def roll(interaction: discord.Interaction, pool: str):
        result = discord.Embed(title="Success (4)", description="10 8 7 6 4 2 | 5 3", colour=1)
        result.add_field(name="Pool", value=pool).add_field(name="Difficulty", value="3")
        check = discord.Embed(title="Check passed", description="Nothing changes.")
        view = discord.ui.View()
        for label in ("Reroll", "Details", "Undo"):
            view.add_item(discord.ui.Button(label=label, custom_id=label))
        view.stop()
        await interaction.response.send_message(embeds=[result, check], view=view)

    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
