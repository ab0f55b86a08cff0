"""A V20 night."""


async def play(world, number):
    teller, inez, _ = world.table("v20")
    await teller("next night")
    await inez("wake")
    await inez("feed", amount=15)
    await inez("blood boost", attribute="dexterity")
    await inez("blood celerity")
    await inez("blood spend", amount=1)
    await inez("next turn")
    await inez("character set", traits="potence=1")
    await inez("blood potence")
    await inez("blood chart")
    await inez("character set", traits="wp-1")
    await inez("blood nature")
