"""Format 1, as the first release stored and exported it. No other code knows its shapes."""

from bot.store.migrations.format_1.characters import character

__all__ = ["character"]
