"""What a session's recap counts."""

import pytest

from rules.model.actions import Feed, Frenzy, Remorse, Roll, Wake
from rules.shared.recap import RESULTS, counts_of, tally
from rules.v5.compulsions import Compulsion
from rules.v5.humanity import Stain
from rules.v5.powers import Rouse
from rules.v20.blood import SpendBlood
from tests.rules.solo import v5, v20


@pytest.mark.parametrize(
    ("edition", "traits", "action", "dice", "deeds"),
    [
        (v5, "", Roll(pool="3 vs 1"), [6, 2, 2], {"rolls": 1}),
        (v5, "", Roll(pool="3 vs 1"), [10, 10, 2], {"rolls": 1, "criticals": 1}),
        (v5, "", Roll(pool="3 vs 1"), [10, 2, 10], {"rolls": 1, "messy_criticals": 1}),
        (v5, "", Roll(pool="3"), [10, 2, 10], {"rolls": 1}),
        (v5, "", Roll(pool="3"), [10, 10, 2], {"rolls": 1}),
        (v5, "", Roll(pool="3 vs 1"), [2, 2, 1], {"rolls": 1, "bestial_failures": 1}),
        (v5, "", Roll(pool="3"), [6, 2, 1], {"rolls": 1}),
        (v5, "", Roll(pool="4", mode="take half"), [], {}),
        (v5, "", Rouse(count=3), [1, 9, 2], {"rouse_checks": 3, "hunger_gained": 2}),
        (v5, "hunger=4", Rouse(count=2), [1] * 4, {"rouse_checks": 2, "frenzies": 1}),
        (v5, "hunger=5", Wake(), [1], {"rouse_checks": 1, "torpors": 1}),
        (v5, "", Feed(source="kill"), [], {"feedings": 1, "kills": 1}),
        (v5, "", Stain(count=2), [], {"stains": 2}),
        (v5, "stains=2", Remorse(), [2], {"humanity_lost": 1}),
        (v5, "stains=2", Remorse(), [6], {}),
        (v5, "", Compulsion(), [4], {"compulsions": 1}),
        (v20, "", Roll(pool="2"), [1, 2], {"rolls": 1, "botches": 1}),
        (v20, "gen=8", SpendBlood(amount=3), [], {"blood_spent": 3}),
        (v20, "blood=5", Feed(amount=3), [], {"feedings": 1}),
        (v20, "", Feed(amount=3), [], {}),  # the pool is full
        (v20, "", Frenzy(), [1, 2, 2], {"frenzies": 1}),
        (v20, "", Remorse(), [1, 2, 2], {"humanity_lost": 1}),
        (v20, "blood=0", Wake(), [], {"torpors": 1}),
    ],
)
def test_each_action_is_tallied_for_the_recap(edition, traits, action, dice, deeds):
    events = edition(traits, strict=True).do(action, dice)
    counted = +tally([(7, 1, None, counts_of(events))])[7]
    assert {deed: count for deed, count in counted.items() if deed not in RESULTS} == deeds


def test_a_roll_counts_once_as_it_ended_and_for_its_own_character():
    inez = v5()
    messy, moment = inez.do(Roll(pool="3 vs 1"), [10, 2, 10]), inez.moment
    rerolled = inez.answer("messy", [6])
    entries = [
        (7, moment, None, messy),
        (8, moment, None, messy),
        (7, moment + 1, moment, rerolled),
    ]
    counted = tally((*entry, counts_of(events)) for *entry, events in entries)
    assert counted == {7: {"rolls": 1, "won": 1}, 8: {"rolls": 1, "won": 1, "messy_criticals": 1}}
