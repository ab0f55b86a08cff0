"""Pools and sheet text, as people type them."""

from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rules.actions import Edit, Roll
from rules.chronicle import Chronicle
from rules.editions import EDITIONS
from rules.play import Scene
from rules.pool_text import complete_pool, read_pool
from rules.refusals import Mistake, Refusal
from rules.resolve import rehearse
from rules.v5 import catalogue, powers
from rules.v5.character import V5Character
from rules.v20.character import V20Character

V5 = V5Character(name="Inez", player=1, specialties={"Melee": ("swords", "Ninja-to")}).fitted(
    new=True
)
V20 = V20Character(name="Ivo", player=1).fitted(new=True)


def edited(text, character=V5, **how):
    scene = Scene(Chronicle(edition=character.edition), 1, 0, 1, True, 1)
    return rehearse(Edit(text=text, **how), character, scene)


@pytest.mark.parametrize(
    ("typed", "text", "difficulty"),
    [
        ("dex + athletics - 1", "Dexterity + Athletics - 1", None),
        ("ＤＥＸ＋Áthletics–1", "Dexterity + Athletics - 1", None),
        ("cha+dom", "Charisma + Dominate", None),
        ("cha + animal ken", "Charisma + Animal Ken", None),
        ("cha+AnimalKen.", "Charisma + Animal Ken", None),
        ("strength brawl", "Strength + Brawl", None),
        ("cha animal ken 3", "Charisma + Animal Ken", 3),
        ("int+thin-blood alchemy-wits", "Intelligence + Thin-Blood Alchemy - Wits", None),
        ("dex+melee.swords", "Dexterity + Melee (swords)", None),
        ("dex+melee (ninja-to)+2", "Dexterity + Melee (Ninja-to) + 2", None),
        ("dex+melee.sw surge vs. 2", "Dexterity + Melee (swords) + surge", 2),
        ("dex+brawl vs3", "Dexterity + Brawl", 3),
        ("dex+brawl 3 + surge", "Dexterity + Brawl + surge", 3),
        ("dex+brawl+blood surge", "Dexterity + Brawl + surge", None),
        ("dex+brawl hunger", "Dexterity + Brawl", None),
        ("wp", "Willpower", None),
        ("wp vs 3", "Willpower", 3),
        ("wp+dex+brawl", "Dexterity + Brawl + wp", None),
        ("dex+brawl at 3", "Dexterity + Brawl", 3),
        ("surge dex+brawl, diff 3", "Dexterity + Brawl + surge", 3),
        ("7d10 v 3", "7", 3),
        ("7 2 3 # a + b vs 9", "7", 3),
    ],
)
def test_pools(typed, text, difficulty):
    pool = read_pool(typed, V5)
    assert (pool.text, pool.difficulty) == (text, difficulty)


@pytest.mark.parametrize(
    "typed",
    [
        "dex+",
        "dex 3 brawl 2",
        "3dex",
        "dex vs 3 + 1",
        "dex vs 2 vs 3",
        "dex+brawl 2 3",
        "7 6",
        "7 1 2 3",
        "dex+brawl for 7",
        "dex+brawl+willpower",
        "dex*2",
        "1.5",
        "dex-surge",
        "9" * 150,
        "dex+" * 60,
    ],
)
def test_an_unclear_pool_is_refused(typed):
    with pytest.raises(Mistake):
        read_pool(typed, V5)


@pytest.mark.parametrize("typed", ["7 6", "7@6", "7 @ 6", "7 vs 6", "7 diff 6", "7+wp 6", "7@6+wp"])
def test_v20_difficulties(typed):
    pool = read_pool(typed, V20)
    assert (pool.modifier, pool.difficulty, pool.willpower) == (7, 6, "wp" in typed)


def test_every_published_pool_can_be_read():
    for power in catalogue.powers().values():
        assert len(powers.pool_of(V5, power).terms) == (2 if power.pool else 0), power


@pytest.mark.parametrize(
    "typed",
    [
        "str=3 dex 2, Animal Ken: 1; melee=3 (swords, axes) celerity ●●○",
        "STR3 dex2 animalken1 melee(swords,axes)3 celerity＝２",
        "Attributes\nPhysical: Strength 3, Dexterity 2\n\nSkills\nAnimal Ken 1\n"
        "Melee (swords; axes): 3\nDisciplines Celerity 2",
        "## **Attributes**\n- **Strength**: ●●●○○\n- Dexterity - 2\n• Animal Ken •\n"
        "* Melee *** (swords, axes)\n> Celerity ⚫⚫⚪⚪⚪",
        "Strength.....3/5 | Dexterity [2] | Animal Ken (1)\r\nMelee\t3 (swords, axes)\r\n"
        "=== Disciplines (2) ===\r\nCelerity,2",
    ],
)
def test_sheet_text(typed):
    sheet = edited(typed, V5.but(specialties={}), pasted=True)
    assert sheet.traits == {
        "Strength": 3,
        "Dexterity": 2,
        "Animal Ken": 1,
        "Melee": 3,
        "Celerity": 2,
    }
    assert sheet.specialties == {"Melee": ("swords", "axes")}


def test_trackers_short_keys_and_words():
    sheet = edited("clan=Banu Haqim h=+2 bp 2 sh=1 ah+1 sw=1 aw=1 torpor=yes, gen: 11th health=6")
    assert (sheet.clan, sheet.hunger, sheet.potency, sheet.generation) == ("Banu Haqim", 3, 2, 11)
    assert (sheet.health[1:], sheet.willpower[1:], sheet.torpor) == ((6, 1, 1), (2, 1, 1), True)
    assert not edited("torpor no", sheet).torpor


def test_runs_of_spaces_count_as_one():
    assert edited("lock \t  picking=2", confirmed=True).custom_traits == ["Lock picking"]


def test_a_word_value_ends_where_the_next_name_begins():
    sheet = edited(
        "clan=Brujah blood potency=2 torpor=no animal ken 2 Predator Type: Blood Leech h=3"
    )
    assert (sheet.clan, sheet.potency, sheet.predator, sheet.hunger) == (
        "Brujah",
        2,
        "Blood Leech",
        3,
    )
    sheet = edited("clan=Gangrel current willpower=2 path=Path of Night self-control=4", V20)
    assert (sheet.clan, sheet.willpower, sheet.willpower_left) == ("Gangrel", 5, 2)
    assert (sheet.path, sheet.rating("Self-Control")) == ("Path of Night", 4)


def test_a_dash_in_a_whole_sheet_only_separates_and_dots_never_subtract():
    sheet = edited("Humanity-6, Strength-3", pasted=True)
    assert (sheet.humanity, sheet.rating("Strength"), edited("Hunger – ●●○○○").hunger) == (6, 3, 2)


@pytest.mark.parametrize(
    ("text", "sheet", "meant"),
    [("wp-1", V5, "`sw+1`"), ("health-2", V5, "`sh+2`"), ("willpower-1", V20, "`wp-1`")],
)
def test_subtracting_never_shrinks_a_track_for_good(text, sheet, meant):
    with pytest.raises(Mistake) as refusal:
        edited(text, sheet)
    assert meant in refusal.value.reason


PIECES = (
    "dex str brawl melee swords surge wp hunger vs spec willpower self control animal ken blood"
)
PIECES += " clan kind torpor yes no health sh gen path potency skills 0 1 3 7 50 999 ²"
typing = st.lists(
    st.sampled_from([*PIECES.split(), *" +-.()@#=:,;/●○*\"'\n"]) | st.text(max_size=2), max_size=12
).map("".join)


@given(typing, st.sampled_from([V5, V20]))
@example("dex-", V5)
def test_any_pool_is_answered_or_refused(text, character):
    assert all(isinstance(choice, str) for choice in complete_pool(text, character))
    with suppress(Refusal):
        pool = EDITIONS[character.edition].vet(Roll(pool=text), character)
        again = read_pool(pool.text, character)
        assert (again.terms, again.modifier) == (pool.terms, pool.modifier)


@given(typing, st.sampled_from([V5, V20]), st.booleans())
def test_any_sheet_text_gives_a_legal_sheet_or_is_refused(text, character, pasted):
    with suppress(Refusal):
        sheet = edited(text, character, confirmed=True, pasted=pasted)
        assert sheet == sheet.fitted()
