"""An action: its power is paid first, then the dice fall, and its Surge is owed last."""

from rules.basics.refusals import Mistake
from rules.basics.text import counted
from rules.core.actions import Roll
from rules.core.events import Rolled
from rules.core.play import Play
from rules.v5.beast.compulsion import COMPULSIONS
from rules.v5.blood import surge
from rules.v5.blood.rouse import require_blood, require_room
from rules.v5.dice.hand import FAILURE, WIN, Hand
from rules.v5.dice.last_roll import LastRoll
from rules.v5.powers import use as powers
from rules.v5.rolls.attempt import Attempt, prepare
from rules.v5.sheet.character import V5Character


def roll(play: Play[V5Character], action: Roll) -> None:
    attempt = prepare(action, play.character)
    pool, power = attempt.pool, attempt.power
    if action.mode == "automatic win" and attempt.size < 2 * (pool.difficulty or 0):
        raise Mistake(
            f"An automatic win needs twice the difficulty in dice, and this pool has "
            f"{attempt.size}. Roll it instead."
        )
    if pool.surge:
        require_blood(play, f"a {surge.SURGE}")
    if power:
        powers.require_usable(play, power.name, attempt.checks)
    if pool.surge:
        require_room(play, surge.SURGE)

    if power and not powers.activate(
        play, power.name, power.discipline, power.level, attempt.checks
    ):
        return
    if power and not attempt.parts:
        play.note(power.name, "The power takes effect.", pool.note, tone="good")
    elif action.mode in ("take half", "automatic win"):
        play.tell(_without_dice(attempt, action))
    else:
        _throw(play, attempt, action)


def _throw(play: Play[V5Character], attempt: Attempt, action: Roll) -> None:
    character, pool = play.character, attempt.pool
    dice, hunger_dice = (
        play.roll(attempt.size - attempt.hunger_dice),
        play.roll(attempt.hunger_dice),
    )
    reading = read_dice(dice, hunger_dice, pool.difficulty)
    damage = 0
    if action.mode == "one-roll combat":
        damage = max(0, 2 * (pool.difficulty or 0) - Hand.of(dice, hunger_dice).successes)
        reading["text"] = (f"One-Roll Combat costs {damage} damage, not halved.",)
    hushed = play.secret is None and f"Compulsion ({character.compulsion})" in character.hushed
    compulsion = None if hushed else COMPULSIONS.get(character.compulsion)
    reminder = (f"Compulsion, not counted: {compulsion}",) if compulsion else ()
    result = _result(attempt, action, **reading, workings=reminder)
    play.tell(result)

    if pool.surge:
        play.use_turn(surge.SURGE)
    last = LastRoll(
        id=play.scene.moment,
        result=result,
        secret=play.secret,
        rerollable=attempt.rerollable and character.can_reroll,  # paying may have changed that
        debt=surge.debt_for(play, pool) if pool.surge else None,
        damage=0 if character.is_stand_in else damage,
        may_compel=not (character.is_stand_in or character.frenzy),
    )
    play.change(last_roll=last)
    if play.is_behind_the_screen:  # the player's own roll is the one that stays open
        surge.pay(play)
        play.change(last_roll=character.last_roll)
    elif last.debt and not last.rerollable:
        surge.pay(play)


def read_dice(
    dice: tuple[int, ...], hunger_dice: tuple[int, ...], difficulty: int | None
) -> dict[str, object]:
    """The parts of a result that the dice decide."""
    hand = Hand.of(dice, hunger_dice)
    reading: dict[str, object] = {
        "dice": dice,
        "hunger_dice": hunger_dice,
        "successes": hand.successes,
        "margin": hand.successes - difficulty if difficulty else None,
    }
    match hand.outcomes(difficulty):
        case (won, lost):
            return reading | {
                "title": counted(hand.successes, "success", "successes"),
                "tone": "plain" if won is WIN else won.tone,
                "if_won": "" if won is WIN else won.title,
                "if_lost": "" if lost is FAILURE else lost.title,
                "deeds": {"rolls": 1} | ({won.deed: 1} if won.deed else {}),
            }
        case outcomes:
            title, tone, _, deed = outcomes[0]
            deeds = {"rolls": 1} | ({deed: 1} if deed else {})
            return reading | {
                "title": title,
                "tone": tone,
                "if_won": "",
                "if_lost": "",
                "deeds": deeds,
            }


def _without_dice(attempt: Attempt, action: Roll) -> Rolled:
    difficulty = attempt.pool.difficulty
    if action.mode == "automatic win":
        return _result(
            attempt, action, title="Automatic win", tone="good", successes=difficulty, margin=0
        )
    successes = attempt.size // 2
    title, tone = counted(successes, "success", "successes"), "plain"
    if difficulty or not successes:
        title, tone, _, _ = WIN if successes >= (difficulty or 1) else FAILURE
    margin = successes - difficulty if difficulty else None
    text = ("Take Half: no dice are rolled.",)
    return _result(
        attempt, action, title=title, tone=tone, successes=successes, margin=margin, text=text
    )


def _result(attempt: Attempt, action: Roll, **reading: object) -> Rolled:
    asked = {
        "subject": attempt.power.name if attempt.power else "",
        "note": attempt.pool.note,
        "parts": attempt.parts,
        "difficulty": attempt.pool.difficulty or None,
        "hidden_difficulty": action.hidden_difficulty,
        "is_action": True,
    }
    return Rolled.model_validate(asked | reading)
