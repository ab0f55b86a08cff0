"""An actor exported from Foundry's wod5e system, in its present layout or an older one."""

from collections import Counter

from bot.files.node import Node
from bot.files.v5_draft import RITES, V5Draft
from rules.basics.language import quoted
from rules.basics.refusals import Mistake
from rules.core.actions import Import
from rules.core.character import Kind

# Every actor carries every game's fields, so only its type says what it is.
KINDS: dict[str, Kind] = {
    "vampire": "vampire",
    "character": "vampire",
    "": "vampire",
    "ghoul": "ghoul",
    "mortal": "mortal",
}
_ITEMS_READ = ("clan", "predatorType", "specialty", "power", "feature")
_NOT_READ = {
    "biography": "biography",
    "history": "bio.history",
    "appearance": "appearance",
    "notes": "notes",
    "private notes": "privatenotes",
    "equipment": "equipment",
    "touchstones": "headers.touchstones",
    "tenets": "headers.tenets",
    "ambition": "headers.ambition",
    "desire": "headers.desire",
    "sire": "headers.sire",
}
# What Foundry itself writes into an export, in one version or another.
_STAMPS = ("_stats", "prototypeToken", "token", "flags.exportSource")
UNTOUCHED_TRACK = 5  # Health and Willpower, until someone sets them
FIRST_THIN_GENERATION = 14


def recognises(file: Node) -> bool:
    system = _system(file)
    if system["skills"] and (system["hunger"] or system["humanity"]):
        return True
    return is_spc(file) or file["_stats.systemId"].text in ("wod5e", "vtm5e")


def is_spc(file: Node) -> bool:
    """A Storyteller's character, which has whole dice pools in place of ratings."""
    return file["type"].text == "spc"


def read(file: Node) -> Import:
    system = _system(file)
    actor = (system["spcType"].text or "mortal") if is_spc(file) else file["type"].text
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
    if is_spc(file):
        _whole_pools(draft, system)
    else:
        draft.require_attributes()
    _powers(draft, file, items.get("power", []))

    draft.blood(system["hunger.value"], _potency(draft, system["blood.potency"]))
    draft.number("humanity", system["humanity.value"].number, 10, "Humanity")
    draft.number("stains", system["humanity.stains"].number, 10)
    for name in ("health", "willpower"):
        track = system[name]
        size = track["max"].number if is_spc(file) else _chosen_size(draft, name, track["max"])
        draft.track(name, size, track["superficial"], track["aggravated"])
    _experience(draft, file)
    for feature in items.get("feature", []):
        details = _system(feature)
        part = "flaws" if details["featuretype"].text == "flaw" else "merits"
        draft.advantage(part, feature["name"].text, details["points"].number)
    draft.leave_out([item for kind in items if kind not in _ITEMS_READ for item in items[kind]])
    parts = {label: system[path] for label, path in _NOT_READ.items()}
    parts["active effects"] = file["effects"]
    for item in (*items.get("power", []), *items.get("feature", [])):
        parts[f"the bonuses of {quoted(item['name'].text)}"] = _system(item)["bonuses"]
    draft.leave_out_parts(parts)
    return draft.finish(system["headers.concept"].text)


def _system(node: Node) -> Node:
    return node["system"] or node["data"]


def _is_from_progeny(file: Node) -> bool:
    """It writes today's layout, which has this flag, but none of Foundry's own stamps."""
    system = file["system"]
    stamped = system["experiences"] or any(file[stamp] for stamp in _STAMPS)
    return bool(system["hasSkillAttributeData"]) and not stamped


def _chosen_size(draft: V5Draft, track: str, size: Node) -> int | None:
    """Foundry does not work a track out from the ratings, so its default is nobody's choice."""
    if size.number == UNTOUCHED_TRACK != draft.sheet.natural_size(track):
        draft.remarks.append(
            f"{track.title()} {UNTOUCHED_TRACK} is Foundry's default, so the ratings decide. "
            f"To keep it, `/character set {track}={UNTOUCHED_TRACK}`."
        )
        return None
    return size.number


def _potency(draft: V5Draft, potency: Node) -> Node:
    """Foundry's default of 0 is right only for the thin-blooded."""
    sheet = draft.sheet
    has_clan = sheet.clan in sheet.CLANS.disciplines
    may_be_thin = not has_clan and (sheet.generation or 0) >= FIRST_THIN_GENERATION
    if sheet.kind != "vampire" or may_be_thin or potency.number != 0:
        return potency
    draft.remarks.append(
        "Blood Potency 0 is Foundry's default. To keep it, `/character set potency=0`."
    )
    return Node(None)


def _whole_pools(draft: V5Draft, system: Node) -> None:
    """Each becomes a trait of its own, since it already includes the Attribute."""
    for name, pool in system["standarddicepools"].items():
        draft.rate(name, pool["value"].number)
    for name, pool in system["exceptionaldicepools"].items():
        if not (pool["active"] or pool["visible"]).is_false:
            skill = draft.sheet.TRAITS.names.exact(draft.short(name)) or name.capitalize()
            draft.rate(f"{skill} Pool", pool["value"].number)
    if pools := draft.sheet.custom_traits:
        draft.remarks.append(f"Roll a dice pool by itself, as in `/roll {pools[-1]}`.")
    difficulties = system["generaldifficulty"]
    if difficulties["normal"].value or difficulties["strongest"].value:
        draft.remarks.append("Left out: the general difficulties.")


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
        discipline = details["discipline"].text
        numbers = details["level"], details["cost"], _pool(details, discipline)
        draft.power(power["name"].text, discipline, *numbers)


def _pool(power: Node, discipline: str) -> str:
    """From paths such as `attributes.wits`, or from an older layout's two dice."""
    dice = [die["path"].text.rpartition(".")[2] for die in power["dicepool"]]
    if not dice and power["rollable"].value:
        dice = [power["dice1"].text, power["dice2"].text]
    names = (discipline if die == "discipline" else die for die in dice if die)
    return " + ".join(RITES.get(name, name) for name in names)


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
