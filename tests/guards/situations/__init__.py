"""Ways to provoke each piece of advice, and follow it. Every module here is played."""

import json

SITUATIONS = []
ANYONE = ("player", "npc", "proxy")
EVEN_LOCKED = (*ANYONE, "locked")


def situation(*editions, hands=("player",)):
    """Played once for each edition and pair of hands. With no edition there is no chronicle."""

    def add(play):
        SITUATIONS.extend((play, edition, who) for edition in editions or [None] for who in hands)
        return play

    return add


def file(content):
    return "sheet.json", json.dumps(content).encode()
