"""`/rules` knows the words that replies use."""

import pytest

from rules.basics.glossary import catalogue

SHARED = (
    "mend, Blush, waking, torpor, Remorse, attacks, hunts, bonds, boon, Willpower, Humanity, "
    "Health, aggravated, frenzy, Final Death, scene, dodge, armour, ghoul, specialty, Auspex"
)
OWN = {
    "v5": "Impaired, Hunger, Stains, messy, bestial, reroll, Compulsion, Resonance, Setite",
    "v20": "botch, soak, boost, Celerity, Incapacitated, Rötschreck, Vinculum, Nature, blood",
}


@pytest.mark.parametrize("edition", OWN)
async def test_the_games_words_and_each_clan_have_an_answer(game, edition):
    await game.teller("chronicle create", name="Harbour", edition=edition)
    for word in f"{SHARED}, {OWN[edition]}".split(", "):
        assert "Not done" not in (await game.player("rules", topic=word)).titles, word
    for clan in catalogue(f"rules.{edition}", "clans")[:14]:
        assert (await game.player("rules", topic=clan["name"])).titles == [clan["name"]]


async def test_an_answer_follows_the_mode_and_only_its_own_house_rules(v5):
    assert "are free" in await v5.player("rules", topic="blush")
    await v5.strict()
    await v5.house(blush_by_humanity=True, reroll_every_check=True)
    seen = await v5.player("rules", topic="blush")
    assert "each cost a Rouse Check" in seen and "Blush by Humanity" in seen
    assert "Reroll every check" not in seen
