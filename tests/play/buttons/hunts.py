async def messages(game):
    ivo = game.other
    await ivo.set("clan=ventrue hunger=1 dex=3")
    asked = await ivo("hunt")
    where = await ivo("hunt", pool="3")
    lost = await ivo("hunt", pool="3", difficulty=1, dice=[2, 2, 2])
    won = await ivo("hunt", pool="3", difficulty=1, dice=[8, 2, 2, 2])
    kill = await won.press(list(won.controls)[-1])
    fed, goal = await ivo("feed"), await ivo.roll("3", [8, 2, 2], goal=9)
    return [asked, where, lost, won, kill, fed, goal]
