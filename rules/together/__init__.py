"""Rolls by several characters: a call, a contest, an attack.

Each takes the same way. Every character has a `Share`, which is declared, then rolled, then
rerolled or kept. Two shares that oppose each other are a `Pair`, and settle into a margin.
"""
