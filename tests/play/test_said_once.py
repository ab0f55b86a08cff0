"""A reply gives the right figure, and gives it once."""

from tests import said, sheets
from tests.game import Game
from tests.play.building import Thumb
from tests.wording import fact


async def test_the_ledger_lists_a_built_characters_ratings_once(v5):
    thumb = await Thumb.opens(v5.player)
    await thumb.answer("Neonate, 13th generation; Brujah; Strength; Choose for me; Finish")
    ledger = await v5.player("ledger")
    assert "Strength 1 → 4" in ledger
    assert "Strength 4" not in ledger


async def test_a_chronicle_is_not_renamed_to_the_name_that_it_has(v5):
    seen = await v5.teller("chronicle rename", name="Harbour Nights")
    assert seen.titles == [said.NOT_DONE]


async def test_a_chronicle_can_change_only_the_capitals_of_its_name(v5):
    seen = await v5.teller("chronicle rename", name="HARBOUR Nights")
    assert seen.titles == [fact("chronicle_renamed")]


async def test_the_wait_after_a_flood_is_no_longer_than_the_minute(tmp_path):
    game = Game(tmp_path / "test.db", commands_per_minute=1)
    await game.start()
    try:
        await game.player.roll("1", [6])
        assert said.COMMANDS_A_MINUTE_TRY(count=60) in await game.player.roll("1")
    finally:
        await game.stop()


async def test_a_second_import_names_its_source_once(v5):
    await v5.player.upload(sheets.progeny())
    seen = await v5.player.upload(sheets.progeny(skills={"animal ken": 1, "larceny": 4}))
    assert seen.text.count("Imported from") == 1


async def test_a_step_that_is_answered_has_nothing_left_to_pick(v5):
    thumb = await Thumb.opens(v5.player)
    await thumb.answer("Neonate, 13th generation; Brujah; Strength")
    assert fact("picks_left", count=3) in thumb.seen
    assert fact("picks_left") not in await thumb.answer("Back")
