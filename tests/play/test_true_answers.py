"""`/rules` gives prices as they are charged, and refusals name the real cause and a way out."""

import pytest

from rules.text.language import name_of
from tests.wording import fact, prose, sentence

PRICE_BY_LEVEL = sentence("bot.help.v5:_experience", 2)
PRICE_OF_A_DOT = sentence("bot.help.v5:_experience", 4)
NO_WAY_OUT = sentence("rules.editions:rule_for")


async def test_a_rite_is_priced_by_its_level_and_a_background_by_the_dot(v5):
    seen = await v5.player("rules", topic="Experience")
    assert PRICE_BY_LEVEL(what="Ritual", times=3) in seen
    assert PRICE_OF_A_DOT(xp=3) in seen


async def test_v20_prices_abilities_and_not_only_skills(v20):
    seen = await v20.player("rules", topic="Experience")
    assert name_of("ability") in seen
    assert name_of("skill") not in seen


async def test_a_clans_urge_is_not_listed_as_a_cause_of_frenzy(v20):
    assert name_of("weakness") not in await v20.player("rules", topic="Frenzy")


@pytest.mark.parametrize(
    ("merit", "line"), [("Beautiful", "left_to_table"), ("Bloodhound", "not_counted")]
)
async def test_a_merit_has_other_effects_only_if_the_bot_counts_one(v5, merit, line):
    assert prose("merits", line) in await v5.player("rules", topic=merit)


@pytest.mark.parametrize("command", ["blood potence", "blood nature"])
async def test_a_v20_command_in_v5_says_what_to_use_instead(v5, command):
    await v5.player("character create", name="Ada")
    assert NO_WAY_OUT not in await v5.player(command)


async def test_a_manoeuvre_named_twice_is_refused_as_a_repeat(v20):
    await v20.player("character create", name="Ada")
    await v20.teller("npc create", name="Wolf")
    seen = await v20.teller("attack", character="Wolf", target="Ada", manoeuvre="head, head")
    assert sentence("rules.shared.attacks:with_manoeuvres") in seen


async def test_a_forced_rouse_check_at_hunger_5_has_no_effect_to_lose(v5):
    await v5.player.create(traits="hunger=5")
    await v5.strict()
    seen = await v5.player("rouse", forced=True, dice=[1, 1, 1])
    assert fact("hunger_stops") in seen
    assert fact("effect_lost") not in seen
