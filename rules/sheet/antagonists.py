"""What a Storyteller's few words make of an NPC."""

from rules.basics.glossary import catalogue, several
from rules.basics.language import phrase, say
from rules.basics.names import Names
from rules.basics.refusals import Mistake
from rules.core.character import Character
from rules.sheet.editing.actions import Create

_ROWS = {row["id"]: row for row in catalogue("rules", "antagonists")}
STOCK = Names.of_ids(_ROWS)


def antagonist(
    action: Create, blank: Character, stock: str, pools: str, health: int | None
) -> Create:
    """Whatever is given outright takes the place of the stock antagonist's own."""
    if health and not blank.setting("extra_health"):
        raise Mistake(say("Everyone has seven health levels in V20. Leave `health` out."))
    if health:
        action = action.but(values=action.values | {"extra_health": str(health)})
    if pools:
        action = action.but(text=f"pools={pools}\n{action.text}")
    if not stock:
        return action
    unknown = phrase("There is no stock antagonist called {typed:quoted}.")
    names = map(STOCK.label, _ROWS)
    row = _ROWS[STOCK.find(stock, unknown, phrase("Choose {names:or}."), names=names)]
    kind = action.kind or row["kind"]
    usual = [] if pools else [f"pools {row['pools']}"]
    return action.but(
        kind=kind,
        usual="\n".join([*usual, row[blank.edition]]),
        gear=[blank.ARMOURY[key] for key in several(row[f"{blank.edition}_gear"])],
    )
