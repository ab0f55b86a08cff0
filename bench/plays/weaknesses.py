"""A wound that a V20 weakness makes worse, from an attack and from a contest."""

HEALED = "torpor=no final death=no bashing=0 lethal=0 aggravated=0 blood=10"


async def play(world, number):
    teller, inez, ivo = world.table("v20")

    async def heal_as(who):
        await teller("character set", character="Ivo", traits=f"{who} {HEALED}")
        await teller("next scene")

    await heal_as("clan=baali sta=1")
    board = await inez("attack", target="Ivo", weapon="Knife", pool="+ 35 auto")
    await ivo.press(await ivo.press(board, "no_defence"), "attack-wound")
    await heal_as("clan=baali sta=1")
    board = await inez("contest", against="Ivo", pool="wits + 35 auto", weapon=0, damage="lethal")
    board = await ivo.submit(await ivo.press(board, "contest-answer"), pool="1")
    await ivo.press(await ivo.press(board, "contest-hit"), "contest-wound")
    await heal_as("clan=none sta=5")
