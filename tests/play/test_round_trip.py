"""Whatever the bot prints of a sheet, it reads back as the same sheet."""

import json
import random
import re

import pytest

from bot import locales
from bot.files import exports
from bot.files.layout import PORTABLE
from bot.render.form import STEPS, shown
from bot.render.pages import into_texts
from bot.render.sheet import sheet_embed
from rules.editions import EDITIONS
from rules.model.audience import STORYTELLER
from rules.model.chronicle import Chronicle
from rules.model.play import Scene
from rules.model.pool import Term
from rules.model.sheet import Story
from rules.parsing.merits import default_merit, listed_merits
from rules.resolve import dry_run
from rules.shared.editing import Create, Edit
from rules.shared.merits import MERIT_LISTS, with_whole_lists
from rules.text.catalogues import ids_in
from rules.text.language import speaking
from rules.v5 import catalogue
from rules.v5.sheet import V5Power
from rules.v20.catalogue import RITUALS
from rules.v20.catalogue import powers as v20_powers
from tests import said
from tests.game import _text_of
from tests.wording import fact

CUSTOM = ("Social Media", "Neptune's Might", "Area51", "Path of Blood", "Sail", "Sailing")
SPECIALTIES = ("swords", "Ninja-to", "d’Artagnan", "1920s jazz", "a_b*c")
LINES = ("Iron Will 3", "Linguist (Farsi, Urdu)", "Beautiful ••", "Hunger 5: never… *ever*")
DESCRIPTIONS = ("", "A painter.", "Tall, and *tired*.\n\n- Strength 5, he says.\nTrackers")
PATHS = ("", "Path of Night", "Path of Blood", "Path of the Feral Heart")
HOMEBREW = V5Power(
    id="Moonwalk (slow)",
    discipline="Sailing",
    level=2,
    cost=2,
    terms=[Term(trait="wits")],
    modifier=1,
)
INJURIES = list(ids_in("rules.v5", "injuries"))


def random_sheet(edition, seed):
    rng, shape = random.Random(seed), EDITIONS[edition].character

    def some(things, most=3):
        return rng.sample(list(things), rng.randint(0, most))

    names = [*rng.sample(list(shape.TRAITS.standard), 14), *some(CUSTOM, 6)]
    spent = rng.randint(0, 9)
    fields = {
        "kind": rng.choice(["vampire", "vampire", "vampire", "ghoul", "mortal"]),
        "clan": rng.choice(["", *shape.CLANS.disciplines]),
        "traits": {name: rng.randint(1, 5) for name in names},
        "specialties": {name: held for name in names[::3] if (held := some(SPECIALTIES))},
        "humanity": rng.randint(0, 10),
        "xp_spent": spent,
        "xp_earned": spent + rng.randint(0, 9),
        "frenzy": rng.choice(["", "", "terror"]),
        "story": Story(
            description=rng.choice(DESCRIPTIONS),
            **{part: some(LINES, 2) for part in ("merits", "flaws", "convictions", "touchstones")},
        ),
    }
    fields |= {state: rng.random() < 0.2 for state in ("torpor", "final_death", "blush")}
    if edition == "v5":
        wounds = ("health_superficial", "health_aggravated", "willpower_superficial", "stains")
        fields |= {field: rng.randint(0, 4) for field in (*wounds, "hunger", "potency")}
        fields |= {
            "generation": rng.choice([None, 9, 12]),
            "predator": rng.choice(["", "Blood Leech"]),
            "powers": some([*catalogue.powers().values()]) + some([HOMEBREW], 1),
            "extra_health": rng.randint(-1, 2),
            "compulsion": rng.choice(["", "hunger"]),
            "resonance": rng.choice(["", "choleric"]),
            "injuries": some(INJURIES[1:], 2),
        }
    else:
        fields |= {field: rng.randint(0, 3) for field in ("bashing", "lethal", "aggravated")}
        fields |= {
            "generation": rng.randint(8, 13),
            "path": rng.choice(PATHS),
            "willpower": rng.randint(1, 10),
            "willpower_left": rng.randint(0, 10),
            "blood": rng.randint(0, 15),
        }
    extra = random.Random(seed)
    fields["gear"] = [shape.ARMOURY[key] for key in extra.sample(list(shape.ARMOURY.rows), 3)]
    listed = extra.sample(list(listed_merits(edition)), 3)
    lines = [default_merit(shape(name=""), key).line for key in listed]
    fields["story"] = fields["story"].but(merits=[*fields["story"].merits, *lines])
    if edition == "v20":
        rituals = [each for each in v20_powers().values() if each.school in RITUALS]
        fields["powers"] = [each.but(blood=1, willpower=2) for each in extra.sample(rituals, 2)]
        fields["nature"] = "Bon Vivant"
    sheet = shape(name="Inez", player=1).but(**fields).made_legal()
    return with_whole_lists(sheet, {part: getattr(sheet.story, part) for part in MERIT_LISTS})


def facts(sheet, *unless):
    """Return a character's exported fields, leaving out traits that are at their lowest rating."""
    held = sheet.model_dump(include=set(PORTABLE) - {"name"})
    held |= held.pop("story") | held.pop("sheet") | held.pop("state")
    held["traits"] = {t: dots for t, dots in held["traits"].items() if dots != sheet.lowest(t)}
    return {field: value for field, value in held.items() if field not in unless}


@pytest.mark.parametrize("code", locales.LANGUAGES)
@pytest.mark.parametrize("edition", EDITIONS)
def test_any_printed_sheet_reads_back_onto_any_other(edition, code):
    scene = Scene(Chronicle(edition=edition, name="Harbour Nights"), 1, 0, 1, True, 1)
    blank = EDITIONS[edition].character(name="Inez", player=1)
    for seed in range(25 if code == "en" else 4):
        sheet, other = random_sheet(edition, seed), random_sheet(edition, seed + 100)
        in_english = _text_of(sheet_embed(sheet, scene, STORYTELLER))
        with speaking(locales.language(code, edition)):
            embed = sheet_embed(sheet, scene, STORYTELLER)
            for text in {_text_of(embed), "\n".join(into_texts([embed])), in_english}:
                after = dry_run(Edit(text=text, pasted=True), other, scene)
                assert facts(after) == facts(sheet), text
            one_line = Create(name="Inez", player=1, text=" ".join(_text_of(embed).split()))
            lost = ("description", "predator")
            assert facts(dry_run(one_line, blank, scene), *lost) == facts(sheet, *lost), one_line


@pytest.mark.parametrize("code", list(locales.LANGUAGES)[1:])
@pytest.mark.parametrize("edition", EDITIONS)
def test_a_translated_form_reads_back_its_own_blanks(edition, code):
    scene = Scene(Chronicle(edition=edition, name="Harbour Nights"), 1, 0, 1, True, 1)
    sheet = random_sheet(edition, 9)
    with speaking(locales.language(code, edition)):
        for name, step in STEPS.items():
            answers, after = {key: f"{was} " for key, was in shown(sheet, name).items()}, sheet
            for action in step.actions(sheet, answers):
                after = dry_run(action, after, scene)
            assert facts(after) == facts(sheet), answers


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("emoji", [":hunger_full:", "<:a_box:123>", ":box: "])
def test_emoji_in_a_pasted_sheet_are_ignored(edition, emoji):
    scene = Scene(Chronicle(edition=edition, name="Harbour Nights"), 1, 0, 1, True, 1)
    blank, sheet = EDITIONS[edition].character(name="Inez", player=1), random_sheet(edition, 9)
    text = re.sub("[●○✕⬜🟨🟧🟥]", emoji, _text_of(sheet_embed(sheet, scene, STORYTELLER)))
    assert facts(dry_run(Edit(text=text, pasted=True), blank, scene)) == facts(sheet)
    assert dry_run(Edit(text=f"{emoji * 3} Humanity 3"), blank, scene).sheet.humanity == 3


@pytest.mark.parametrize(("edition", "seed"), [("v5", 9), ("v20", 9)])
async def test_a_sheet_comes_back_from_its_text_its_form_and_its_export(game, edition, seed):
    await game.teller("chronicle create", name="Harbour Nights", edition=edition)
    sheet = random_sheet(edition, seed).but(torpor=False, final_death=False)
    sheet = sheet.but(story=sheet.story.but(description=DESCRIPTIONS[-1]))
    await game.player.upload(json.load(exports.character_file(sheet).fp))
    assert facts(game.sheet()) == facts(sheet)
    text = (await game.player("sheet")).text

    panel = await game.player("character edit")
    for step in [label for label in panel.controls if label.address.startswith("form-step")]:
        form = await panel.press(step)
        # With a space after each, the answers are read afresh and not just recognised.
        seen = await form.submit({key: f"{was} " for key, was in form.blanks.items()})
        assert said.FORM_SAVED(step=step) in seen
        assert facts(game.sheet()) == facts(sheet)
    form = await panel.press("form-step:Skills")
    assert said.FORM_SAVED in await form.submit(form.blanks)
    assert (await game.player("sheet")).text == text

    _, exported = await (await game.player("character export")).file()
    await game.other.upload(exported, name="Imported")
    await game.other.create("Created", traits=text)
    paste = await (await (await game.other.create("Pasted")).press("form")).press("form-step:Paste")
    await paste.submit({"text": text})
    for name in ("Imported", "Created", "Pasted"):
        assert facts(game.sheet(name)) == facts(sheet), name
    assert fact("left_out") in await game.other.create("Run on", traits=" ".join(text.split()))
