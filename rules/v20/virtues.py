"""The Virtue rolls: frenzy, Rötschreck and degeneration."""

from rules.basics.refusals import Forbidden, TurnFull
from rules.core.actions import Frenzy, Remorse
from rules.core.events import Rolled
from rules.core.play import Play
from rules.sheet.editing import with_rating
from rules.table.beast import Trigger, read_trigger, require_calm
from rules.v20.character import V20Character
from rules.v20.dice import USUAL_DIFFICULTY, cancelled, count
from rules.v20.roll import read_difficulty

TO_OVERCOME = 5
DEGENERATION_DIFFICULTY = 8
BRUJAH_WEAKNESS = 2

TRIGGERS = {
    "Smell of blood when hungry": Trigger("hunger", 3),
    "Sight of blood when hungry": Trigger("hunger", 4),
    "Taste of blood when hungry": Trigger("hunger", 6),
    "Harassed or taunted": Trigger("fury", 4),
    "Mortal danger": Trigger("fury", 4),
    "Physical provocation": Trigger("fury", 6),
    "Loved one in danger": Trigger("fury", 7),
    "Public humiliation": Trigger("fury", 8),
    "Cigarette": Trigger("terror", 3),
    "Torch": Trigger("terror", 5),
    "Bonfire": Trigger("terror", 6),
    "Filtered sunlight": Trigger("terror", 7),
    "Being burned": Trigger("terror", 7),
    "Direct sunlight": Trigger("terror", 8),
    "Trapped in a fire": Trigger("terror", 9),
}


def resist(play: Play[V20Character], action: Frenzy) -> None:
    """Five successes, gathered over turns, overcome it. One failed roll gives in."""
    character = play.character
    if character.resisting and not action.kind:  # carry on with the struggle in hand
        require_calm(character)
        kind, _, difficulty = character.resisting
        cause, difficulty = "", read_difficulty(action.difficulty or difficulty)
    else:
        kind, difficulty, cause = read_trigger(action, character, TRIGGERS, USUAL_DIFFICULTY)
    base, workings = read_difficulty(difficulty), []
    if character.conflict:
        if character.turn.count(f"resist {kind}"):
            raise TurnFull(f"{character.name} has made this turn's roll against that frenzy.")
        play.use_turn(f"resist {kind}")
    name = "Rötschreck" if kind == "terror" else "Frenzy"
    virtue = "Courage" if kind == "terror" else character.virtue("Self-Control")
    parts = [(virtue, character.rating(virtue))]
    if kind != "terror" and character.blood < character.rating(virtue):
        parts.append(("Low blood", character.blood - character.rating(virtue)))
    if kind != "terror" and character.clan == "Brujah":
        difficulty = min(10, base + BRUJAH_WEAKNESS)
        workings.append(f"Brujah: difficulty {base} + {BRUJAH_WEAKNESS}.")

    dice = play.roll(max(1, sum(dice for _, dice in parts)))
    successes, botch = count(dice, difficulty)
    same = character.resisting is not None and character.resisting[0] == kind
    gathered = successes + (character.resisting[1] if character.resisting and same else 0)
    if not successes:
        play.change(frenzy="Rötschreck" if kind == "terror" else kind, resisting=None)
        title, text = f"{name}!", "Botch. " * botch + "The Beast has control until the scene ends."
    elif gathered >= TO_OVERCOME:
        play.change(resisting=None)
        title, text = f"{name} overcome", f"{gathered} successes in all."
    else:
        play.change(resisting=(kind, gathered, base))
        title = f"{name} held off"
        text = f"{gathered} of {TO_OVERCOME} successes. Roll `/frenzy` again next turn."
    test = Rolled(
        title=title,
        tone="dire" if not successes else "good" if gathered >= TO_OVERCOME else "plain",
        subject=cause,
        parts=tuple(parts),
        dice=dice,
        succeeds_on=difficulty,
        successes=successes,
        difficulty=difficulty,
        text=(text,),
        workings=(*workings, *cancelled(dice, difficulty)),
        deeds={"frenzies": int(not successes)},
    )
    play.tell(test)


def degenerate(play: Play[V20Character], _: Remorse) -> None:
    """A failure costs a dot of Humanity or the Path, and a botch a dot of the Virtue too."""
    character, virtue = play.character, play.character.virtue("Conscience")
    road, rating = character.path or "Humanity", character.rating(virtue)
    if not character.humanity:
        raise Forbidden(f"{character.name} has no {road} left to lose.", "Lost to the Beast")
    dice = play.roll(max(1, rating))
    successes, botch = count(dice, DEGENERATION_DIFFICULTY)
    play.change(humanity=character.humanity - (not successes))
    workings = cancelled(dice, DEGENERATION_DIFFICULTY)
    if botch:
        play.character = with_rating(play.character, virtue, max(min(1, rating), rating - 1))
        workings = (f"{virtue} {rating} → {play.character.rating(virtue)}",)
    test = Rolled(
        title="Remorse: nothing is lost" if successes else "Degeneration",
        tone="good" if successes else "dire",
        parts=((virtue, rating),),
        dice=dice,
        succeeds_on=DEGENERATION_DIFFICULTY,
        successes=successes,
        difficulty=DEGENERATION_DIFFICULTY,
        text=("Botch. The Storyteller may add a derangement.",) if botch else (),
        workings=workings,
        shifts=play.shifts(),
        deeds={"Humanity lost": int(not successes)},
    )
    play.tell(test)
