"""In the pseudo-language, every reply is translated and nothing that is stored is."""

from functools import cache

import pytest

from bot.locales import LANGUAGES
from tests.game import ANY
from tests.guards import test_secrets
from tests.languages.pseudo import TRANSLATED, Pseudo, in_english
from tests.play.test_rights import LEAVES, guarded, options_for  # noqa: F401
from tests.play.test_transcripts import TRANSCRIPTS, steps_of, take_step
from tools import messages

THE_SAME_EVERYWHERE = {
    "Nightledger",
    "Foundry",
    "Inconnu",
    "Progeny",
    "UTC",
    "vs",
    *LANGUAGES.values(),
}
ENDS_THE_PLAY = ("character retire", "chronicle approval", "chronicle create", "chronicle unlink")
(HELP,) = (leaf for leaf in LEAVES if leaf.qualified_name == "help")
HELP_TOPICS = [choice.value for choice in HELP.get_parameter("topic").choices]


@pytest.fixture
def pseudo(game, monkeypatch):
    return Pseudo(game, monkeypatch)


def skipped(pseudo):
    found = pseudo.untranslated()
    return [f"{word}: {line}" for word, line in found.items() if word not in THE_SAME_EVERYWHERE]


def kept_in_translation(game):
    """Return any translated words that were stored in a chronicle, a character or the ledger.

    Prompts are left out, since they hold what was typed and expire when the language changes.
    """
    tables = game.everything()
    text = str([tables[name] for name in ("chronicles", "characters", "ledger")])
    return {in_english(words).strip() for words in TRANSLATED.findall(text)}


def most_for(part, key):
    """Return Discord's length limit for this text, if it is one that the bot would have to cut."""
    if key == "placeholder":
        return 150
    if key == "title":
        return 45 if "custom_id" in part else None
    if part.get("type") == 18:  # a form's question
        return 45 if key == "label" else 100
    return {"label": 80 if part.get("type") == 2 else 100}.get(key)


@cache
def catalogues():
    return {code: messages.read(code) for code in messages.TRANSLATED}


def cut_short(pseudo):
    limits = {(in_english(text), most_for(part, key)) for part, key, text in pseudo.said}
    return [
        f"{code}: {message.string} is over {most}"
        for code, catalog in catalogues().items()
        for text, most in limits
        if most and (message := catalog.get(text)) and len(message.string) > most
    ]


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda path: path.stem)
async def test_a_night_is_translated_whole(game, pseudo, transcript):
    earlier = []
    for line, expected in steps_of(transcript):
        text = await take_step(game, line, earlier)
        assert text == expected or expected == "…", line
    assert pseudo.said
    assert skipped(pseudo) == []
    assert kept_in_translation(game) == set()


@pytest.mark.parametrize("edition", ["v5", "v20"])
async def test_the_reply_to_every_command_is_translated(game, pseudo, edition):
    await game.teller("chronicle create", name="Harbour Nights", edition=edition)
    await game.player.create()
    await game.teller.create("Ivo")
    for topic in HELP_TOPICS:
        await game.player("help", topic=topic)
    for leaf in sorted(LEAVES, key=lambda leaf: leaf.qualified_name in ENDS_THE_PLAY):
        await game.teller(leaf.qualified_name, dice=ANY, **options_for(leaf, game.teller))
    assert skipped(pseudo) == []
    assert kept_in_translation(game) == set()
    assert cut_short(pseudo) == []


async def test_every_button_is_translated_and_its_label_fits(pseudo, guarded):  # noqa: F811
    for message, item in guarded.buttons:
        is_form = "#" in item["custom_id"]
        if not (is_form or item["custom_id"].startswith("forget-me")):
            values = [option["value"] for option in item.get("options", ())][:1]
            await guarded.player.press_anyhow(message, item, values)
    assert skipped(pseudo) == []
    assert kept_in_translation(guarded) == set()
    assert cut_short(pseudo) == []


@pytest.mark.parametrize("edition", ["v5", "v20"])
async def test_no_secret_reaches_a_player_in_translation(game, pseudo, edition):
    await test_secrets.test_no_secret_reaches_a_player(game, edition)
    assert pseudo.said
    assert [
        line for line in skipped(pseudo) if "will roll str + brawl" not in line
    ] == []  # as typed
