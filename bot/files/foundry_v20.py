"""An actor exported from Foundry's WoD20 system, in the `Vampire` or the `PC` layout."""

from bot.files.draft import Draft, unqualified
from bot.files.node import Node
from rules.basics.language import quoted
from rules.basics.refusals import Mistake
from rules.basics.text import fold
from rules.core.actions import Import
from rules.v20.character import HEALTH, V20Character

V20Draft = Draft[V20Character]

_ADVANTAGES = {"background": "merits", "merit": "merits", "flaw": "flaws"}
_NOT_READ = ("nature", "demeanor", "sire", "sect", "appearance", "background", "notes", "gear")
# By the end of the translation key.
_PATHS = {
    "blood": "Path of Blood",
    "bones": "Path of the Bones",
    "caine": "Path of Caine",
    "cathari": "Path of Cathari",
    "feralheart": "Path of the Feral Heart",
    "accord": "Path of Honorable Accord",
    "lilith": "Path of Lilith",
    "metamorphosis": "Path of Metamorphosis",
    "night": "Path of Night",
    "paradox": "Path of Paradox",
    "innervoice": "Path of Power and the Inner Voice",
    "typhon": "Path of Typhon",
}


def recognises(file: Node) -> bool:
    return bool(file["system.health.bruised"]) or file["type"].text == "Splat"


def read(file: Node) -> Import:
    system, items = file["system"], list(file["items"])
    _require_vampire(file)
    draft = Draft("Foundry", V20Character(generation=13), file["name"])
    if file["type"].text == "PC":
        bio = system["bio.splatfields"]
        clan, generation, less = bio["clan.value"], bio["generation.value"], bio["generation.mod"]
        advantages = {
            i["system.id"].text: i["system"] for i in items if i["type"].text == "Advantage"
        }
    else:
        clan = system["custom.clan"] if system["clan"].text == "custom" else system["clan"]
        generation, less = system["generation"], system["generationmod"]
        advantages = dict(system["advantages"].items() + system["advantages.virtues"].items())
    draft.clan(_word(clan))
    draft.generation(generation, less.number or 0)

    _traits(draft, system, items)
    _advantages(draft, advantages)
    room = HEALTH
    for kind in ("aggravated", "lethal", "bashing"):
        draft.number(kind, system["health.damage"][kind].number, room)
        room -= getattr(draft.sheet, kind)
    _items(draft, items)
    draft.leave_out_parts({part: system[part] or system["bio"][part] for part in _NOT_READ})
    draft.require_attributes()
    return draft.finish((system["concept"] or system["bio.concept"]).text)


def _require_vampire(file: Node) -> None:
    actor, splat = file["type"].text, file["system.settings.splat"].text
    if actor == "Vampire" or (actor, splat) == ("PC", "vampire"):
        return
    what = f"a {quoted(splat or actor)} actor"
    if actor == "Splat":
        what = "a template, not a character"
    elif actor == "PC" and not file["items"].value:
        what = "a blank actor that has not been made a vampire yet"
    raise Mistake(f"That Foundry file is {what}. Upload a vampire's Export Data file.")


def _word(node: Node) -> str:
    """Plain text, or the end of a translation key such as `wod.bio.vampire.toreador`."""
    return node.text.rpartition(".")[2].title() if node.text.startswith("wod.") else node.text


def _is_ability(item: Node) -> bool:
    return item["type"].text == "Ability" or item["system.type"].text.endswith("secondability")


def _traits(draft: V20Draft, system: Node, items: list[Node]) -> None:
    """Other games' traits are listed too, but hidden."""
    traits = system["attributes"].items()
    for name, ability in system["abilities"].items():  # before 3.1 they were nested by type
        traits += ability.items() if name in ("talent", "skill", "knowledge") else [(name, ability)]
    for item in items:
        details = item["system"]
        if _is_ability(item):
            standard = draft.sheet.TRAITS.names.exact(draft.short(details["id"].text))
            traits.append((standard or item["name"].text, details))
    for name, trait in traits:
        if not (trait["isvisible"].is_false or trait["settings.isvisible"].is_false):
            draft.rate(name, trait["value"].number)
            draft.specialty(name, trait["speciality"].text)


def _advantages(draft: V20Draft, advantages: dict[str, Node]) -> None:
    def get(name: str) -> Node:
        return advantages.get(name, Node(None))

    for key in ("conscience", "selfcontrol", "courage"):
        label = draft.sheet.TRAITS.names.exact(_word(get(key)["label"]))
        draft.rate(label or key, get(key)["permanent"].number)
    named = get("path")["label"]
    published = _PATHS.get(named.text.removeprefix("wod.advantages.path."))
    path = get("path")["custom"].text or published or _word(named)
    draft.set(path="" if fold(path) in ("humanity", "custom") else draft.short(path))
    draft.number("humanity", get("path")["permanent"].number or None, 10, "Humanity")
    draft.number(
        "willpower", get("willpower")["permanent"].number or None, 10, "Willpower", least=1
    )

    pool = draft.sheet.vitae.pool
    draft.set(blood=pool, willpower_left=draft.sheet.willpower)
    draft.number("willpower_left", get("willpower")["temporary"].number, draft.sheet.willpower)
    draft.number("blood", get("bloodpool")["temporary"].number, pool, "Blood")
    if not draft.sheet.blood:
        draft.remarks.append(
            "The Blood Pool is empty. If that is wrong, `/character set blood=10`."
        )


def _discipline(draft: V20Draft, name: str, dots: int) -> None:
    if dots and (trait := draft.trait(unqualified(name))):
        draft.rate_one_of(trait, name, dots)


def _items(draft: V20Draft, items: list[Node]) -> None:
    xp = {"expgained": 0, "expspent": 0}
    powers, unread = [], []
    for item in items:
        details, name = item["system"], item["name"].text
        kind = details["type"].text.removeprefix("wod.types.")
        if kind in ("discipline", "disciplinepath"):
            _discipline(draft, name, details["value"].number or 0)
        elif kind in _ADVANTAGES:
            draft.advantage(
                _ADVANTAGES[kind], name, details["level"].number or details["value"].number
            )
        elif kind in xp and not (kind == "expspent" and details["isspent"].is_false):
            xp[kind] += abs(details["amount"].number or 0)
        elif kind in ("disciplinepower", "disciplinepathpower", "ritual"):
            powers.append(item)
        elif not (kind in xp or _is_ability(item) or item["type"].text == "Advantage"):
            unread.append(item)
    draft.leave_out(powers, "Left out, since V20 sheets keep ratings but no powers: {names}.")
    draft.leave_out(unread)
    draft.experience(xp["expgained"], xp["expspent"])
