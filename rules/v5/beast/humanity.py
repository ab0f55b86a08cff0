"""Stains, degeneration and Remorse."""

from rules.basics.refusals import Forbidden
from rules.basics.text import counted
from rules.core.actions import Remorse, Stain
from rules.core.events import Rolled
from rules.core.play import Play
from rules.v5.dice.hand import Hand
from rules.v5.sheet.character import V5Character


def stain(play: Play[V5Character], action: Stain) -> None:
    take_stains(play, action.count)


def take_stains(play: Play[V5Character], count: int, why: str = "") -> None:
    """Each Stain that finds no free box deals an Aggravated Willpower."""
    character = play.character
    unfitting = count - min(count, max(0, 10 - character.humanity - character.stains))
    willpower = character.willpower.marked(aggravated=unfitting)
    play.change(stains=min(10, character.stains + count), **willpower.fields)
    degeneration = (
        f"No room for {counted(unfitting, 'Stain')}: that much Aggravated Willpower, and 2 dice "
        "fewer until `/remorse`."
    )
    play.note(
        counted(count, "Stain"),
        why,
        workings=(degeneration,) if unfitting else (),
        tone="dire",
        deeds={"Stains": count},
    )


def remorse(play: Play[V5Character], _: Remorse) -> None:
    """One success keeps Humanity. The Stains clear either way."""
    character = play.character
    if not character.stains:
        raise Forbidden(f"{character.name} has no Stains. `/stain` adds one.", "Nothing to regret")
    parts = (("Free boxes", 10 - character.humanity), ("Stains", -character.stains))
    dice = play.roll(max(1, sum(dice for _, dice in parts)))
    successes = Hand.of(dice).successes
    lost = int(not successes and character.humanity > 0)
    play.change(stains=0, humanity=character.humanity - lost)
    test = Rolled(
        title="Remorse: Humanity kept" if successes else "No remorse: Humanity falls",
        tone="good" if successes else "dire",
        parts=parts,
        dice=dice,
        successes=successes,
        text=() if play.character.humanity else ("The character is lost to the Beast.",),
        shifts=play.shifts(),
        deeds={"Humanity lost": lost},
    )
    play.tell(test)
