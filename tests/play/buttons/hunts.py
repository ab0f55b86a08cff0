async def messages(game):
    ivo = game.other
    await ivo.set("clan=ventrue hunger=1 dex=3")
    asked = await ivo("hunt")
    where = await ivo("hunt", pool="3")
    won = await ivo("hunt", pool="3", difficulty=1, dice=[8, 2, 2, 2])
    return [asked, where, won, await ivo("feed"), await ivo.roll("3", [8, 2, 2], goal=9)]
