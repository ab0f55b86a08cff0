"""V5's wounds, feeding and Beast."""

import pytest

from rules.model.actions import Damage, Feed, Forget, Frenzy, Remorse, Roll
from rules.text.refusals import Forbidden, Mistake
from rules.v5.compulsions import Compulsion
from rules.v5.humanity import Stain
from rules.v5.wounds import Injury
from tests.rules.solo import TELLER, story, v5, workings

INEZ = "sta=2 com=2 res=2"  # five boxes of Health and four of Willpower


@pytest.mark.parametrize(
    ("before", "damage", "after"),
    [
        ("", Damage(amount=1, kind="superficial"), (1, 0)),
        ("", Damage(amount=3, kind="superficial"), (2, 0)),
        ("", Damage(amount=3, kind="superficial", halve=False), (3, 0)),
        ("", Damage(amount=3, kind="fire"), (0, 3)),
        ("", Damage(amount=3, kind="sunlight"), (0, 3)),
        ("sh=4", Damage(amount=6, kind="superficial"), (3, 2)),
        ("sh=4", Damage(amount=3, kind="aggravated"), (2, 3)),
    ],
)
def test_superficial_damage_is_halved_and_any_worsens_a_full_track(before, damage, after):
    inez = v5(f"{INEZ} {before}")
    inez.do(damage)
    assert (inez.state.health_superficial, inez.state.health_aggravated) == after


@pytest.mark.parametrize(
    ("kind", "before", "harm", "conditions"),
    [
        ("vampire", "ah=3", "aggravated", []),
        ("vampire", "ah=4", "aggravated", ["torpor", "impaired"]),
        ("vampire", "ah=4 sh=1", "superficial", ["torpor", "impaired"]),
        ("vampire", "ah=5", "superficial", ["torpor", "impaired"]),
        ("vampire", "ah=5", "aggravated", ["final_death", "torpor", "impaired"]),
        ("thin-blood", "ah=4", "sunlight", ["impaired"]),
        ("ghoul", "ah=4", "sunlight", []),
        ("mortal", "ah=4", "aggravated", ["unconscious", "impaired"]),
    ],
)
def test_filling_the_last_health_box_brings_its_conditions(kind, before, harm, conditions):
    inez = v5(f"{INEZ} {before}", kind=kind)
    inez.do(Damage(amount=1, kind=harm), by=TELLER)
    assert [condition.id for condition in inez.character.conditions()] == conditions


@pytest.mark.parametrize(("torpor", "reported"), [("no", ["collapsed"]), ("yes", [])])
def test_forgetting_resilience_fells_someone_whose_health_is_then_full(torpor, reported):
    inez = v5(f"{INEZ} fortitude=1", "Resilience")
    inez.set(f"ah=5 torpor={torpor}")
    assert story(inez.do(Forget(power="Resilience"))) == ["power_forgotten", *reported]
    assert inez.state.torpor


@pytest.mark.parametrize(
    ("traits", "pool", "dice"),
    [
        ("sh=5", "sta+3", 3),
        ("sh=5", "com+3", 5),
        ("sh=5 frenzy=yes", "sta+3", 5),
        ("sw=4", "sta+3", 5),
        ("sw=4", "com+3", 3),
        ("sh=5 sw=4", "sta+res+3", 3),
        ("stains=4", "sta+3", 3),
        ("sh=5", "sta", 1),
    ],
)
def test_a_full_track_takes_two_dice_from_its_own_pools(traits, pool, dice):
    (roll,) = v5(f"{INEZ} {traits}").do(Roll(pool=pool), [6] * dice)
    assert roll.successes == dice


@pytest.mark.parametrize(
    ("die", "injury", "lasts"),
    [
        (3, "stunned", False),
        (4, "head_trauma", True),
        (5, "head_trauma", True),
        (6, "broken_limb_or_blinded", True),
        (7, "broken_limb_or_blinded", True),
        (8, "massive_wound", True),
        (9, "crippled", True),
        (10, "mortal_blow", False),
    ],
)
def test_an_injury_is_a_die_plus_aggravated_boxes(die, injury, lasts):
    inez = v5(f"{INEZ} ah=3 sh=2")
    (note,) = inez.do(Injury(), [die])
    assert note.values["injury"] == injury and inez.state.torpor == (die == 10)
    assert inez.state.injuries == ((injury,) if lasts else ())


@pytest.mark.parametrize(
    ("potency", "hunger", "feed", "after", "why"),
    [
        (1, 4, Feed(), 3, []),
        (1, 4, Feed(source="safe"), 2, []),
        (1, 5, Feed(amount=4), 1, []),
        (1, 2, Feed(source="large animal"), 1, ["hunger_floor"]),
        (1, 5, Feed(source="kill"), 0, []),
        (1, 0, Feed(source="sip"), 0, ["hunger_floor", "hunger_unchanged"]),
        (2, 4, Feed(source="large animal"), 3, ["half_from_animals"]),
        (2, 4, Feed(source="bag"), 4, ["half_from_animals", "hunger_unchanged"]),
        (3, 4, Feed(source="large animal"), 4, ["nothing_from_animals", "hunger_unchanged"]),
        (4, 4, Feed(source="safe"), 3, ["less_from_humans"]),
        (4, 4, Feed(source="vampire"), 3, []),
        (5, 3, Feed(amount=4), 2, ["less_from_humans", "potent_hunger_floor"]),
        (8, 5, Feed(source="kill"), 2, ["less_from_humans"]),
        (8, 2, Feed(amount=4), 2, ["less_from_humans", "potent_hunger_floor", "hunger_unchanged"]),
    ],
)
def test_feeding_slakes_hunger_by_source_and_blood_potency(potency, hunger, feed, after, why):
    inez = v5(f"potency={potency} hunger={hunger}")
    is_cut = {"half_from_animals", "nothing_from_animals", "less_from_humans"} & set(why)
    assert workings(inez.do(feed)) == (["drink_is_worth", *why] if is_cut else why)
    assert inez.state.hunger == after


def test_only_a_vampire_feeds_and_no_deeper_than_the_source():
    v5(kind="ghoul").refuses(Feed(), Forbidden)
    v5().refuses(Feed(amount=5), Mistake)
    v5().refuses(Feed(source="sip", amount=2), Mistake)


@pytest.mark.parametrize(
    ("frenzy", "dice", "difficulty", "outcome", "falls_into"),
    [
        (Frenzy(), [6, 6, 6, 1, 1], 3, "resisted", ""),
        (Frenzy(), [6, 6, 5, 1, 1], 3, "frenzied", "fury"),
        (Frenzy(kind="hunger", difficulty=1), [5] * 5, 1, "frenzied", "hunger_frenzy"),
        (Frenzy(kind="direct sunlight"), [10, 10, 2, 2, 2], 4, "mastered", ""),
        (Frenzy(kind="bonfire"), [10, 2, 2, 2, 2], 2, "frenzied", "terror"),
    ],
)
def test_frenzy_rolls_undamaged_willpower_and_a_third_of_humanity(
    frenzy, dice, difficulty, outcome, falls_into
):
    inez = v5(f"{INEZ} sw=1 hunger=3")
    (test,) = inez.do(frenzy, dice)
    assert (test.difficulty, test.outcome, test.hunger_dice) == (difficulty, outcome, ())
    assert inez.state.frenzy == falls_into


@pytest.mark.parametrize(("count", "aggravated"), [(3, 0), (4, 1), (5, 2)])
def test_stains_that_do_not_fit_damage_willpower(count, aggravated):
    inez = v5(INEZ)
    inez.do(Stain(count=count))
    assert inez.state.willpower_aggravated == aggravated
    assert inez.character.is_degenerating == (aggravated > 0)


@pytest.mark.parametrize(
    ("stains", "dice", "humanity"), [(1, [6, 1], 7), (1, [5, 5], 6), (5, [2], 6)]
)
def test_remorse_clears_stains(stains, dice, humanity):
    inez = v5(f"stains={stains}")
    inez.do(Remorse(), dice)
    assert (inez.character.sheet.humanity, inez.state.stains) == (humanity, 0)
    inez.refuses(Remorse(), Forbidden)


@pytest.mark.parametrize(
    ("clan", "dice", "compulsion"),
    [
        ("Toreador", [3], "hunger"),
        ("Toreador", [4], "dominance"),
        ("Toreador", [7], "harm"),
        ("Toreador", [10], "obsession"),
        ("Caitiff", [10, 10, 8], "paranoia"),
    ],
)
def test_a_compulsion_lasts_the_scene(clan, dice, compulsion):
    inez = v5(f"clan={clan}")
    inez.do(Compulsion(), dice)
    assert inez.state.compulsion == compulsion
    inez.next("scene")
    assert not inez.state.compulsion
