"""Approval, limits and statistics."""


async def play(world, number):
    teller, inez, _ = world.table("v5")
    await inez("stats")
    await teller("stats", about="chronicle", since="2 weeks")
    await teller("stats", about="activity")
    await teller("chronicle limits", hunts=0)

    await teller("chronicle approval", channel=teller)
    guest = world.seat(8, 0)
    await guest("character create", name=f"Newcomer {number}")
    form = await teller.press(await guest("character submit"), "return:")
    await guest.press(await teller.submit(form, reason="Too plain"), "return-reason")
    await teller.press(await guest("character submit"), "approve")
    await guest("character retire")
    await teller("chronicle approval", off=True)
