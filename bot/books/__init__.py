"""Keeping a chronicle's books, for a user or for the clock. Nothing here knows of Discord."""
