"""Each module has a `play`, which must work in any round, and whatever was played before it."""
