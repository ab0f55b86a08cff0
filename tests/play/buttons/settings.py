async def messages(game):
    return [await game.teller("chronicle settings")]
