"""An actor exported from Foundry's wod5e system, in its present layout or an older one."""

from collections import Counter

from bot.sheets.node import Node
from bot.sheets.v5_draft import RITES, V5Draft
from rules.actions import Import
from rules.character import Kind
from rules.refusals import Mistake
from rules.text import quoted

# Every actor carries every game's fields, so only its type says what it is.
KINDS: dict[str, Kind] = {
    "vampire": "vampire",
    "character": "vampire",
    "": "vampire",
    "ghoul": "ghoul",
    "mortal": "mortal",
}
_ITEMS_READ = ("clan", "predatorType", "specialty", "power", "feature")


def recognises(file: Node) -> bool:
    system = _system(file)
    return bool(system["skills"] and system["health"]) or file["_stats.systemId"].text in (
        "wod5e",
        "vtm5e",
    )


def read(file: Node) -> Import:
    system, actor = _system(file), file["type"].text
    if actor not in KINDS:
        raise Mistake(
            f"That Foundry actor is of the type {quoted(actor)}. Upload a vampire, a ghoul or a "
            "mortal, or make an NPC with `/npc create`."
        )
    items: dict[str, list[Node]] = {}
    for item in file["items"]:
        items.setdefault(item["type"].text, []).append(item)

    def named(kind: str, older: Node) -> str:
        return items[kind][0]["name"].text if kind in items else older.text

    draft = V5Draft("Foundry", file["name"], KINDS[actor], named("clan", system["clan.value"]))
    if not actor:
        draft.assumed.append("a vampire")
    predator = named("predatorType", system["headers.predator"])
    draft.set(predator=draft.short(predator.partition("(")[0].strip()))
    draft.generation(system["headers.generation"])
    _traits(draft, system, items)
    _powers(draft, file, items.get("power", []))

    draft.blood(system["hunger.value"], system["blood.potency"])
    draft.number("humanity", system["humanity.value"].number, 10, "Humanity")
    draft.number("stains", system["humanity.stains"].number, 10)
    for name in ("health", "willpower"):
        draft.track(name, *(system[name][part] for part in ("max", "superficial", "aggravated")))
    _experience(draft, file)
    for feature in items.get("feature", []):
        details = _system(feature)
        part = "flaws" if details["featuretype"].text == "flaw" else "merits"
        draft.advantage(part, feature["name"].text, details["points"].number)
    draft.leave_out([item for kind in items if kind not in _ITEMS_READ for item in items[kind]])
    draft.remarks.append(
        "Left out: the biography, notes and touchstones, which Foundry keeps as HTML."
    )
    return draft.finish(system["headers.concept"].text)


def _system(node: Node) -> Node:
    return node["system"] or node["data"]


def _is_from_progeny(file: Node) -> bool:
    return not (file["_stats"] or file["prototypeToken"] or _system(file)["experiences"])


def _traits(draft: V5Draft, system: Node, items: dict[str, list[Node]]) -> None:
    for name, attribute in (system["attributes"] or system["abilities"]).items():
        draft.rate(name, attribute["value"].number)
    for name, skill in system["skills"].items():
        draft.rate(name, skill["value"].number)
        for bonus in skill["bonuses"]:
            draft.specialty(name, bonus["source"].text)
    for item in items.get("specialty", []):
        draft.specialty(_system(item)["skill"].text, item["name"].text)
    for name, discipline in system["disciplines"].items():
        if name not in RITES:
            draft.rate(name, discipline["value"].number)


def _powers(draft: V5Draft, file: Node, powers: list[Node]) -> None:
    counts = Counter(_system(power)["discipline"].text for power in powers)
    for typed, count in counts.items() if _is_from_progeny(file) else ():
        # Progeny writes the highest power's level where the number of powers belongs.
        name = draft.trait(typed) if typed and typed not in RITES else None
        if name and count > draft.sheet.rating(name):
            draft.remarks.append(f"{name} is {count}, for its {count} powers; the file says less.")
            draft.rate(name, count)
    for power in powers:
        details = _system(power)
        draft.power(
            power["name"].text, details["discipline"].text, details["level"], details["cost"]
        )


def _experience(draft: V5Draft, file: Node) -> None:
    system = _system(file)
    changes = [entry["value"].number or 0 for entry in system["experiences"]]
    unspent = (system["exp.value"].number or 0) + sum(changes)
    earned = (system["exp.max"].number or 0) + sum(change for change in changes if change > 0)
    draft.experience(max(earned, unspent), max(earned, unspent) - unspent)
    if _is_from_progeny(file):
        draft.unknown.add("humanity")  # Progeny resets it
        draft.remarks.append(
            "Progeny's Foundry file loses Hunger and damage. Its own JSON keeps them."
        )
