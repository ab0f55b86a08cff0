"""Names that are stored in English, lists and numbers all follow the chronicle's language."""

import pytest

from bot.locales import language
from rules.text.typed import fold
from tests import sheets
from tests.game import ANY
from tests.play.building import Thumb
from tools import messages


@pytest.fixture
async def inez(v20):
    """Return the player of a character on the Path of Night, in a chronicle played in Spanish."""
    await v20.player.create("Inez", "str=2 path=Night humanity=6")
    await v20.teller("chronicle language", language="es")
    return v20.player


@pytest.mark.parametrize("code", messages.TRANSLATED)
async def test_a_sheet_shows_its_path_translated_and_pastes_back(v20, inez, code):
    await v20.teller("chronicle language", language=code)
    sheet = await inez("sheet")
    assert f"{language(code, 'v20').names['path_of_night']} 6" in sheet
    await inez.set("path=none humanity=3")
    await inez("character set", traits=sheet.text)
    assert (await inez("sheet")).text == sheet.text
    assert v20.sheet().sheet.path == "Path of Night"


async def test_a_path_is_typed_and_reported_in_translation_but_stored_in_english(v20, inez):
    changed = await inez("character set", traits="senda=Senda de Caín")
    assert "Senda de la Noche → Senda de Caín" in changed
    assert v20.sheet().sheet.path == "Path of Caine"


@pytest.mark.parametrize("name", ["Senda de la Noche", "Path of Night"])
async def test_a_path_is_rated_and_rolled_by_either_name(v20, inez, name):
    assert "Senda de la Noche 6 → 4" in await inez("character set", traits=f"{name} 4")
    assert "Humanidad 4" in await inez.roll(name, ANY)


@pytest.mark.parametrize(("stored", "shown"), [("Night", "Senda de la Noche"), ("Owl", "Owl")])
async def test_a_short_name_from_an_export_is_translated_and_homebrew_is_not(inez, stored, shown):
    await inez.upload(sheets.own(edition="v20", sheet={"path": stored, "humanity": 4}))
    assert f"{shown} 4" in await inez("sheet", character="Zoë")


async def test_a_refusal_names_the_path_in_translation(inez):
    await inez.set("humanity=0")
    assert "Senda de la Noche" in await inez("remorse")


async def test_a_change_of_clan_disciplines_is_reported_in_translation(inez):
    assert "Celeridad/Ofuscación" in await inez("character set", traits="in-clan=cel/obf")


async def test_a_change_of_predator_type_is_reported_in_translation(v5):
    await v5.player.create("Inez")
    await v5.teller("chronicle language", language="es")
    changed = await v5.player("character set", traits="predator=Alleycat")
    assert language("es", "v5").names["predator_alleycat"] in changed


@pytest.mark.parametrize(
    ("last", "joined"), [("Ivo", "Ana e Ivo"), ("Hilda", "Ana e Hilda"), ("Hierro", "Ana y Hierro")]
)
async def test_spanish_writes_y_as_e_before_the_sound_of_i(v5, last, joined):
    await v5.teller("chronicle language", language="es")
    export = {
        "format": "nightledger",
        "version": 2,
        "characters": [{"name": "Ana"}, {"name": last}],
    }
    assert joined in await v5.player.upload(export)


async def test_spanish_writes_o_as_u_before_the_sound_of_o(v20, inez):
    assert " u O" in await inez.roll("o", ANY)


async def test_an_imports_limit_has_no_english_separator(inez):
    assert "50000" in await inez.upload(b"[" + b"0," * 50_000)


async def test_an_exports_bad_value_is_explained_in_translation(v5):
    await v5.teller("chronicle language", language="es")
    assert "Puede ser 5 como máximo." in await v5.player.upload(sheets.own(state={"hunger": 6}))


@pytest.mark.parametrize("edition", ["v5", "v20"])
@pytest.mark.parametrize(
    ("code", "word", "topic"),
    [
        ("fr", "lien", "on_bonds"),
        ("es", "armadura", "gear"),
        ("pt", "armadura", "gear"),
        ("es", "disciplina", "powers"),
        ("de", "Disziplin", "powers"),
    ],
)
async def test_a_plain_word_finds_its_rule(game, edition, code, word, topic):
    await game.teller("chronicle create", name="Nights", edition=edition)
    await game.teller("chronicle language", language=code)
    seen = await game.player("rules", topic=word)
    assert seen.titles == [language(code, edition).names[topic]]


async def test_a_pasted_condition_is_not_read_from_a_part_of_another(v20):
    await v20.player.create(traits="str=2 blood=0")
    text = (await v20.player("sheet")).text
    assert "Close to torpor" in text
    await v20.player.set(text.replace("Close to torpor", "Torpor is close"))
    assert not v20.sheet().state.torpor


async def test_the_builders_long_lists_are_in_the_order_of_their_translated_names(v20):
    await v20.teller("chronicle language", language="de")
    seen, ranges = (await Thumb.opens(v20.player)).seen, []
    while not ranges:
        menus = {label: item.get("options") for label, (_, item) in seen.controls.items()}
        titles = [*menus, *(each["label"] for menu in menus.values() for each in menu or ())]
        ranges = [title.partition(": ")[2].split(" – ") for title in titles if " – " in title]
        label, options = next(iter(menus.items()))
        most = seen.controls[label][1].get("max_values", 1)
        seen = await seen.press(label, *(each["value"] for each in (options or ())[:most]))
    assert [(first, last) for first, last in ranges if fold(first) > fold(last)] == []
