"""The forms of a fight: answering a challenge, another defence, and adjusting a wound."""

from bot.render import addresses
from bot.render.replies import MENU_OPTIONS, Blank, Form
from bot.render.words import title_of
from bot.services.context import Context
from bot.services.fights import Board
from rules.model.character import Character
from rules.model.gear import Manoeuvre
from rules.shared.attacks import covers_against, weapons_of
from rules.shared.fights import Exchange
from rules.shared.wounds import Hit
from rules.text import limits
from rules.text.language import name_of, say
from rules.text.refusals import Mistake


def answer_form(context: Context, prompt: int, draft: dict[str, str], opponent: Character) -> Form:
    harms = [(harm, name_of(harm)) for harm in context.edition.harms]
    blanks = [
        Blank(
            "pool",
            say("Your pool"),
            hint=say("Like dex + athletics"),
            most=limits.POOL_LENGTH,
            required=True,
        ),
        Blank(
            "weapon",
            say("Weapon rating"),
            hint=say("0 for bare hands. Leave it empty to deal no damage"),
            most=2,
        ),
        Blank("damage", say("Kind of damage"), hint=say("If not the usual"), most=1, choices=harms),
    ]
    filled = [blank._replace(text=draft.get(blank.key, "")) for blank in blanks]
    return Form(say("Contest: {name}", name=opponent.name), addresses.ContestRoll(prompt), filled)


def defence_form(
    context: Context, prompt: int, draft: dict[str, str], target: Character, exchange: Exchange
) -> Form:
    weapons = [(gear.id, name_of(gear.id)) for gear in weapons_of(target)][-MENU_OPTIONS:]
    example = "+ surge" if "surge" in target.POOL_WORDS else "+ wp"
    hint = say(
        "Leave it empty for your usual pool, add to it like {example}, or type another",
        example=example,
    )
    blanks = [
        Blank("pool", say("Your pool"), hint=hint, most=limits.POOL_LENGTH),
        Blank("weapon", say("Fight back with"), most=1, choices=weapons),
    ]
    if covers := [(row.id, _cover_label(row)) for row in covers_against(context.edition, exchange)]:
        blanks.append(Blank("cover", name_of("on_cover"), most=1, choices=covers))
    if draft.get("character") == str(target.id):
        blanks = [blank._replace(text=draft.get(blank.key, "")) for blank in blanks]
    return Form(say("Defence: {name}", name=target.name), addresses.DefendOtherwise(prompt), blanks)


def adjust_form(context: Context, board: Board) -> Form:
    """Return the form that corrects the last blow. If there were several, it asks which."""
    hits = board.fight.hits
    if not hits:
        raise Mistake(say("That hit is no longer part of this fight."))
    _, _, last = hits[-1]
    harms = [(harm, name_of(harm)) for harm in context.edition.harms]
    harm = last.wounds[0].harm if last.wounds else harms[0][0]
    hint = say("0 takes the wound back")
    blanks = [
        Blank("amount", say("Damage to mark"), str(last.amount), hint, most=2, required=True),
        Blank("kind", say("Kind of damage"), harm, most=1, required=True, choices=harms),
    ]
    if len(hits) > 1:
        blows = [
            (str(hit.entry), _blow_label(board, at, side.character, hit)) for at, side, hit in hits
        ]
        blanks.insert(
            0,
            Blank("blow", say("Which hit"), str(last.entry), most=1, required=True, choices=blows),
        )
    if any(hit.could_stake for _, _, hit in hits):
        choices = [("yes", say("The stake is in the heart")), ("no", say("It missed the heart"))]
        staked = "yes" if last.staked else "no"
        blanks.append(
            Blank("staked", say("Staked"), staked, most=1, required=True, choices=choices)
        )
    return Form(say("Adjust"), addresses.Adjust(board.prompt, str(last.entry)), blanks)


def _cover_label(cover: Manoeuvre) -> str:
    if cover.difficulty:
        return say("Difficulty {amount:+}: {source:name}", amount=cover.difficulty, source=cover.id)
    return f"{name_of(cover.id)} {cover.dice:+}"


def _blow_label(board: Board, at: int, victim: int, hit: Hit) -> str:
    striker = board.fight.exchanges[at].pair.side_against(victim).character
    names = " → ".join(board.fighters[key].name[:25] for key in (striker, victim))
    return " · ".join([names, *(list(map(title_of, hit.wounds)) or [say("No damage")])])
