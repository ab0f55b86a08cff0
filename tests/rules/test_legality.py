"""The check of whether a sheet could be a starting character's."""

import pytest

from rules.editions import EDITIONS
from rules.model.builder import Audit
from rules.model.chronicle import Chronicle, StartingPoint
from rules.model.events import fact
from rules.model.sheet import Merit
from rules.shared.builder import Builder, Choices
from rules.shared.legality import audit

BOTH = pytest.mark.parametrize("edition", ["v5", "v20"])


def blank(edition):
    return EDITIONS[edition].character(name="Inez", player=1)


def legal(edition):
    builder = Builder(EDITIONS[edition].creation, blank(edition), StartingPoint(clans=["brujah"]))
    return builder.follow(Choices(seed=1), choose_the_rest=True).build.character


def checked(character, **start):
    chronicle = Chronicle(edition=character.edition, start=StartingPoint(**start))
    return audit(EDITIONS[character.edition], character, chronicle)


def departures(character, **start):
    return [each.id for each in checked(character, **start).departures]


def maxed(character):
    attributes = dict.fromkeys(character.TRAITS.of_sort("attribute"), 5)
    return character.but(traits=character.sheet.traits | attributes)


@pytest.mark.parametrize(("edition", "usual"), [("v5", 22), ("v20", 24)])
def test_nine_fives_are_counted_against_the_usual_total(edition, usual):
    expected = fact("dots_depart", part="attributes", count=45, usual=usual)
    assert expected in checked(maxed(legal(edition))).departures


@BOTH
def test_a_blank_sheet_an_npc_and_a_character_who_has_played_are_not_checked(edition):
    assert checked(blank(edition).at_the_start()) == Audit()
    assert checked(maxed(legal(edition)).but(player=None)) == Audit()
    assert checked(maxed(legal(edition)).but(has_played=True)) == Audit()


@BOTH
def test_only_spent_xp_accounts_for_extra_dots(edition):
    strong = maxed(legal(edition))
    assert checked(strong.but(xp_earned=600, xp_spent=600)) == Audit()
    assert departures(strong.but(xp_earned=600, xp_spent=20))


def test_the_right_total_of_dots_in_the_wrong_spread_is_reported():
    attributes = zip(
        blank("v5").TRAITS.of_sort("attribute"), (5, 5, 5, 2, 1, 1, 1, 1, 1), strict=True
    )
    character = legal("v5")
    assert "spread_departs" in departures(
        character.but(traits=character.sheet.traits | dict(attributes))
    )


@pytest.mark.parametrize(
    ("edition", "change", "departure"),
    [
        ("v5", {"generation": 8}, "generation_departs"),
        ("v5", {"humanity": 10}, "rating_departs"),
        ("v5", {"potency": 4}, "xp_overspent"),
        ("v5", {"clan": "tremere"}, "not_two_in_clan"),
        ("v5", {"merits": [Merit(id="day_drinker")]}, "not_open_to_them"),
        ("v20", {"generation": 6}, "generation_departs"),
        ("v20", {"willpower": 10, "humanity": 10}, "freebies_overspent"),
        ("v20", {"clan": "tremere"}, "too_few_in_clan"),
    ],
)
def test_each_kind_of_departure_from_the_creation_rules_is_found(edition, change, departure):
    assert departure in departures(legal(edition).but(**change))


@BOTH
def test_a_clan_that_the_chronicle_does_not_allow_is_reported(edition):
    assert departures(legal(edition), clans=["ventrue"]) == ["clan_not_allowed"]


def test_a_path_needs_a_least_willpower():
    follower = legal("v20").but(path="path_of_night", willpower=3)
    assert fact("too_little_willpower", dots=3, usual=5) in checked(follower).departures


def test_a_path_is_reported_under_its_own_name():
    follower = legal("v20").but(path="path_of_night", humanity=9)
    assert "humanity" not in repr(checked(follower))
    assert (
        fact("rating_departs", of="path_of_night", dots=9, usual=5) in checked(follower).departures
    )
