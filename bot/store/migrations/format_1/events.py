"""Converting format 1's events, which held finished sentences."""

from collections import Counter
from collections.abc import Iterable

from bot.store.migrations.format_1.ids import Json, id_of, ids


def typed_roll(old: Json) -> Json:
    """Convert a V5 roll that can still be answered, and so has to be more than a note."""
    parts = []
    specialty = ""
    for label, dice in old["parts"]:
        if label.startswith("Specialty ("):
            label, specialty = "Specialty", label.removeprefix("Specialty (").removesuffix(")")
        parts.append([id_of(id_of(label, "v5 traits"), "parts"), dice])
    copied = ("note", "dice", "hunger_dice", "first_dice", "successes", "difficulty", "margin")
    is_decided = old.get("difficulty") or not old["successes"]
    return {field: old[field] for field in (*copied, "hidden_difficulty") if field in old} | {
        "subject": id_of(old.get("subject", ""), "powers"),
        "parts": parts,
        "specialty": specialty,
        "outcome": id_of(old["title"], "outcomes") if is_decided else "",
        "if_won": id_of(old.get("if_won", ""), "outcomes"),
        "if_lost": id_of(old.get("if_lost", ""), "outcomes"),
        "remarks": _lines(old.get("text", ())),
        "workings": _lines(old.get("workings", ())),
    }


def open_roll_event(old: Json, roll: int) -> Json:
    """Convert such a roll, or its reroll, to the event that the ledger holds."""
    report = typed_roll(old) | {"changes": _lines(shift["text"] for shift in old["shifts"])}
    return report | {"replaces": roll} if old["first_dice"] else report


def notes(old: Json, *, of_character: bool, is_npc: bool) -> list[Json]:
    """Convert any other event to notes, each line readable by those who could read it before."""
    dice, about_dice = _dice(old)
    remarks = [*_result(old), *old["text"]]
    workings = [_sum(old.get("parts")), *old["workings"]]
    workings += [shift["text"] for shift in old["shifts"]]

    for_storytellers = []
    if old.get("hidden_difficulty") and old.get("difficulty") is not None:
        for_storytellers.append(_score(old))
        if old.get("margin") is None:  # each die was judged against it, so they would tell
            for_storytellers += [_faces("Dice", dice), *about_dice]
            dice, about_dice = [], []
    if old.get("of_npc", is_npc) and old["type"] != "note":  # dice show the size of a pool
        workings = [_faces("Dice", dice), *about_dice, *workings]
        dice, about_dice = [], []

    private = "owner" if of_character else "storytellers"
    note = _recorded(
        old["title"],
        audience=private if old["private"] else "",
        dice=dice,
        remarks=_lines([*about_dice, *remarks]),
        workings=_lines(workings),
        house_rules=[id_of(rule, "house rules") for rule in old["house_rules"]],
        deeds=_deeds(old),
    )
    if "of_npc" in old:
        note["of_npc"] = old["of_npc"]
    if not for_storytellers:
        return [note]
    lines = _lines(for_storytellers)
    return [note, _recorded("Difficulty hidden", audience="storytellers", remarks=lines)]


def _deeds(old: Json) -> dict[str, int]:
    """Return an event's deeds, adding how a roll ended, which format 1 did not count.

    A reroll counts only the difference that it made.
    """
    deeds = Counter(
        {id_of(deed, "deeds"): n for deed, n in old["deeds"].items() if deed in ids("deeds")}
    )
    if old.get("is_action"):
        deeds[_ending(old, old["successes"])] += 1
        if first := old.get("first_dice"):
            deeds[_ending(old, _v5_successes([*first, *old["hunger_dice"]]))] -= 1
    return {deed: count for deed, count in deeds.items() if count}


def _ending(roll: Json, successes: int) -> str:
    """Return how a roll ended. One with a margin had to reach its difficulty, as in V5."""
    if not successes:
        return "failed"
    if not roll.get("difficulty"):
        return "unjudged"
    return "won" if roll.get("margin") is None or successes >= roll["difficulty"] else "failed"


def _v5_successes(dice: list[int]) -> int:
    return len([die for die in dice if die >= 6]) + dice.count(10) // 2 * 2


def _recorded(title: str, **fields: object) -> Json:
    filled = {field: value for field, value in fields.items() if value}
    return {"id": "recorded", "values": {"title": title}} | filled


def _dice(old: Json) -> tuple[list[int], list[str]]:
    """Return all the dice, and the lines that say which were Hunger dice or rerolled."""
    hunger_dice = old.get("hunger_dice", [])
    about = [_faces("Hunger dice", hunger_dice), _faces("Rerolled from", old.get("first_dice", []))]
    return [*old["dice"], *hunger_dice], about


def _faces(label: str, dice: list[int]) -> str:
    return f"{label}: {' '.join(map(str, dice))}" if dice else ""


def _result(old: Json) -> list[str]:
    """Return the lines that format 1's embed showed for a roll or a check, besides its title."""
    if old["type"] == "note":
        return []
    if old["type"] == "rouse":
        return ["Failed" if old["failed"] else "Passed"]
    score = _successes(old) if old["hidden_difficulty"] else _score(old)
    ifs = {"wins": old["if_won"], "loses": old["if_lost"]}
    return [
        " · ".join(filter(None, (old["subject"], old["note"]))),
        "" if score == old["title"] else score,
        *(f"{outcome} if it {ending}." for ending, outcome in ifs.items() if outcome),
    ]


def _successes(roll: Json) -> str:
    return "1 success" if roll["successes"] == 1 else f"{roll['successes']} successes"


def _score(roll: Json) -> str:
    if roll.get("difficulty") is None:
        return _successes(roll)
    if roll.get("margin") is None:
        return f"{_successes(roll)} at difficulty {roll['difficulty']}"
    return f"{_successes(roll)} vs {roll['difficulty']} · margin {roll['margin']:+}"


def _sum(parts: list[tuple[str, int]] | None) -> str:
    if not parts:
        return ""
    total = sum(dice for _, dice in parts)
    if len(parts) == 1 and not parts[0][0]:
        return "1 die" if total == 1 else f"{total} dice"
    terms = [("-" if dice < 0 else "+", name, str(abs(dice))) for name, dice in parts]
    written = " ".join(word for term in terms for word in term if word).removeprefix("+ ")
    if total < 1:
        return f"{written}, raised to 1 die"
    return f"{written} = {total}" if len(parts) > 1 else written


def _lines(texts: Iterable[str]) -> list[Json]:
    return [{"id": "line", "values": {"text": text}} for text in texts if text]
