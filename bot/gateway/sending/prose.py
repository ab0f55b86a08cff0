"""A post's text is given back to its writer, whatever kept it from the channel."""

from discord import Embed

from bot.gateway.request import Interaction, answers_to
from bot.views.posts import PROSE, given_back


def typed_in(interaction: Interaction) -> list[Embed]:
    """Nothing, unless this was the form of a post."""
    text = answers_to(interaction).get(PROSE)
    return [given_back(text)] if text else []
