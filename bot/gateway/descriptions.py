"""What Discord shows of a command before it is run, in each user's own language."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Part

from bot.locales import LANGUAGES, catalogue, code_of

# Names stay in English, so that help and advice are the same everywhere.
_TRANSLATED = (
    Part.command_description,
    Part.group_description,
    Part.parameter_description,
    Part.choice_name,
)


class Descriptions(app_commands.Translator):
    """It reads the catalogues for itself, so that they are freed with it."""

    def __init__(self) -> None:
        self._catalogues = {code: catalogue(code) for code in LANGUAGES if code != "en"}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        theirs = self._catalogues.get(code_of(locale))
        text = theirs.pgettext("command", string.message) if theirs else string.message
        return None if text == string.message else text


async def sync(tree: app_commands.CommandTree[Any]) -> None:
    await tree.set_translator(Descriptions())
    await tree.sync()
    await tree.set_translator(None)
