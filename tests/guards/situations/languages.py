from tests.guards.situations import situation


@situation()
async def a_new_chronicle_names_its_language(t):
    began = await t.teller("chronicle create", name="Harbour", edition="v5")
    await t.follow(began, "/chronicle language", "Language: English", by=t.teller, language="en")
