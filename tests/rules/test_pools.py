"""A pool is read as it was meant, or refused with advice that works."""

import re

import pytest

from rules.model.actions import Roll
from rules.model.pool import Pool
from rules.parsing.pool_terms import EXAMPLE
from rules.parsing.pools import NeedsSheet, read_numbers, read_pool
from rules.text.language import say
from rules.text.refusals import Mistake
from rules.v5.character import V5Character
from rules.v20.character import V20Character
from tests.rules.solo import refused_by

V5 = V5Character(name="Inez", player=1).at_the_start()
GHOUL = V5Character(name="Renny", player=1).but(kind="ghoul").at_the_start()
V20 = V20Character(name="Ivo", player=1).at_the_start()
NO_DICE = [("4-4 8", V20), ("0 8", V20), ("4-4 2", V5)]
HUNGER_IN_A_SUM = ["str + hunger", "hunger + str", "5 - hunger", "str + hung"]


def refusal(typed, character):
    with pytest.raises(Mistake) as caught:
        read_pool(typed, character)
    return caught.value.reason


@pytest.mark.parametrize(
    ("typed", "character", "text", "difficulty"),
    [
        ("4-4+3 8", V20, "3", 8),
        ("0+5 8", V20, "5", 8),
        ("dex+athletics+surg", V5, "Dexterity + Athletics + surge", None),
        ("dex athletics surg 3", V5, "Dexterity + Athletics + surge", 3),
        ("dex+athletics vs 3 + surg", V5, "Dexterity + Athletics + surge", 3),
        ("dex+athletics+blood surg", V5, "Dexterity + Athletics + surge", None),
        ("dex+athletics+surv", V5, "Dexterity + Athletics + Survival", None),
        ("dex+sur", V20, "Dexterity + Survival", None),
        ("7 + special 6", V20, "7 + spec", 6),
        ("5d10+2d10", V5, "7", None),
        ("5 dice + 2", V5, "7", None),
        ("7d10 + wp @ 6", V20, "7 + wp", 6),
    ],
)
def test_a_pool_is_read_as_it_was_meant(typed, character, text, difficulty):
    pool = read_pool(typed, character)
    assert (pool.text, pool.difficulty) == (text, difficulty)


@pytest.mark.parametrize(
    ("typed", "character", "function", "named"),
    [
        *((typed, sheet, "_require_a_sound_sum", [say(EXAMPLE)]) for typed, sheet in NO_DICE),
        ("2-2 dex", V5, "_read_token", ["dex"]),
        ("dex + athletics + sur", V5, "find", ["sur", "Survival", "Surge"]),
        ("dex + athletics - surg", V5, "_apply_keyword", ["`+ surge`"]),
        ("1d10+5", V5, "_require_a_sound_sum", ["d10"]),
        ("5+1d10", V20, "_require_a_sound_sum", ["d10"]),
        ("1d10+dex+wits", V20, "_require_a_sound_sum", ["d10"]),
        ("7 2d10", V20, "_read_token", ["2d10"]),
        *((typed, V5, "_check_hunger", ["`hunger`"]) for typed in HUNGER_IN_A_SUM),
        ("str brawl hunger", V20, "_check_hunger", ["V5"]),
        ("str brawl hunger", GHOUL, "_check_hunger", ["V5"]),
        ("str+brawl climbing", V5, "find", ["climbing", "#"]),
        ("res + auspex.telepathy", V5, "find", ["telepathy", "`Auspex`"]),
        ("str+brawl 2 3", V5, "_settle_bare_numbers", ["`vs 3`"]),
        ("ﷺ" * 12, V5, "straighten_within", [200, 216]),
    ],
)
def test_a_bad_pool_is_refused_for_the_right_reason(typed, character, function, named):
    with refused_by(function, *named):
        read_pool(typed, character)


@pytest.mark.parametrize("typed", HUNGER_IN_A_SUM)
def test_a_vampire_who_adds_hunger_is_not_refused_as_if_they_had_none(typed):
    assert refusal(typed, V5) != refusal("str brawl hunger", GHOUL)


def test_stray_words_are_offered_back_as_a_note():
    (advice,) = re.findall("`(.*?)`", refusal("7 5 climbing a wall", V20))
    pool = read_pool(advice, V20)
    assert (pool.modifier, pool.difficulty, pool.note) == (7, 5, "climbing a wall")


def test_a_typo_is_matched_to_its_name():
    meant = {"strenght": "Strength", "wtis": "Wits", "atheltics": "Athletics", "srge": "Surge"}
    for typo, name in meant.items():
        with refused_by("find", typo, name):
            read_pool(typo, V5)


def test_a_word_like_no_name_gets_no_suggestion():
    suggestion = V5.ROLLABLE.did_you_mean("wtis")
    without_it = refusal("wtis", V5).replace(f" {suggestion}", "")
    assert refusal("xyzzy", V5) == without_it.replace("wtis", "xyzzy")


def test_a_macro_keeps_its_name_where_a_catalogue_has_the_same_id():
    killer = V5.but(macros={"kill": Pool(modifier=4), "killer": Pool(modifier=9)})
    assert read_pool("kill + 1", killer).modifier == 5


def test_a_roll_with_no_character_takes_only_numbers():
    pool = read_numbers(Roll(pool="7 2 3 # a wall"), V5Character)
    assert (pool.modifier, pool.hunger, pool.difficulty, pool.note) == (7, 2, 3, "a wall")
    for roll in (Roll(pool="dex + 2"), Roll(pool="wp"), Roll(pool="3", power="Awe")):
        with pytest.raises(NeedsSheet):
            read_numbers(roll, V5Character)
    with refused_by("_check_hunger", "V5"):
        read_numbers(Roll(pool="7 hunger"), V5Character)


def test_the_same_text_is_read_from_each_characters_own_sheet():
    strong, stronger = (V5.but(macros={"Lunge": Pool(modifier=dice)}) for dice in (4, 6))
    assert [read_pool("lunge", each).modifier for each in (strong, stronger)] == [4, 6]

    fencer = V5.but(specialties={"melee": ("swords",)})
    assert read_pool("dex + melee.swords", fencer).terms[1].specialty == "swords"
    assert refusal("dex + melee.swords", V5)

    assert read_pool("dex + brawl hunger", V5).traits == ["dexterity", "brawl"]
    assert refusal("dex + brawl hunger", GHOUL)
