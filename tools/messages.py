"""`uv run python -m tools.messages`: bring each translation up to date, and compile it."""

import ast
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from bot.help.prose import all_sentences
from bot.interactions.command_sync import texts_of
from bot.locales import DOMAIN, FOLDER, LANGUAGES
from rules.editions import EDITIONS
from rules.text.catalogues import cells_of
from rules.text.glossary import column, names_by_context
from tools import command_reference

PROJECT = Path(__file__).parents[1]
TRANSLATED = [code for code in LANGUAGES if code != "en"]
# The calls that mark a message for translation, each with how many forms it is given.
MARKS = {"say": 1, "phrase": 1, "say_count": 2, "Plural": 2}
HEADER = "# Nightledger. This translation is model-made: see docs/architecture.md to correct it."


def marked_in(source):
    """Yield each message that Python source marks: a sentence, or a singular and a plural.

    Babel's own extractor is not used, since it misses a sentence that is said inside an f-string.
    """
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in MARKS:
            given = call.args[: MARKS[call.func.id]]
            if given and all(isinstance(each, ast.Constant) for each in given):
                texts = tuple(each.value for each in given)
                yield texts if len(texts) > 1 else texts[0]


def template():
    """Collect every message to translate, from the source, the help, catalogues and commands."""
    catalog = Catalog()
    for package in ("rules", "bot", "cogs"):
        for file in sorted((PROJECT / package).rglob("*.py"), key=lambda each: (each.parent, each)):
            for message in marked_in(file.read_text("utf-8")):
                catalog.add(message)
    for sentence in all_sentences():
        catalog.add(sentence)
    for meaning in column("meaning").values():
        catalog.add(meaning)
    for edition in EDITIONS:
        for row in cells_of(f"rules.{edition}", "summaries"):
            catalog.add(row["summary"])
    for row in cells_of("rules.v5", "predator_grants"):
        if row["note"]:
            catalog.add(row["note"])
    for context, names in names_by_context().items():
        for name in names.values():
            catalog.add(name, context=context)
    for text in texts_of([*command_reference.commands(), *command_reference.leaves()]):
        catalog.add(text, context="command")
    for message in catalog:
        message.flags.clear()  # our blanks have forms that gettext's checks do not know
    return catalog


def source_of(code):
    """Return the path of a language's `.po` file."""
    return FOLDER / code / "LC_MESSAGES" / f"{DOMAIN}.po"


def empty(code):
    """Return a new translation with every header set, as Babel puts placeholders in the rest."""
    return Catalog(
        locale=code,
        header_comment=HEADER,
        project="Nightledger",
        version="messages",  # they change between releases, so no number would stay true
        msgid_bugs_address="see docs/architecture.md",
        last_translator="model-made",
        language_team="none",
        revision_date=datetime.now(UTC),
        fuzzy=False,
    )


def read(code):
    """Return a language's translation, or an empty one if it has no file yet."""
    if not source_of(code).exists():
        return empty(code)
    with source_of(code).open("rb") as file:
        return read_po(file)


def compiled(catalog):
    """Return the bytes of a translation's `.mo` file."""
    out = BytesIO()
    write_mo(out, catalog)
    return out.getvalue()


def _po_bytes(catalog):
    """Return the bytes of a translation's `.po` file."""
    out = BytesIO()
    write_po(out, catalog, width=0, no_location=True, ignore_obsolete=True, sort_output=True)
    return out.getvalue()


def save(code, catalog):
    """Write a language's `.po` and `.mo`, with a new date only if a message has changed."""
    path = source_of(code)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_po_bytes(catalog))
    binary = path.with_suffix(".mo")
    if not binary.exists() or binary.read_bytes() != compiled(read(code)):
        catalog.revision_date = datetime.now(UTC)
        path.write_bytes(_po_bytes(catalog))
        binary.write_bytes(compiled(read(code)))


def main():
    messages = template()
    for code in TRANSLATED:
        catalog = read(code)
        catalog.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        save(code, catalog)
        missing = [each for each in catalog if each.id and not all(forms(each.string))]
        print(f"{code}: {len(missing)} of {len(catalog)} messages are left to translate")
        for message in missing:
            print(f"    {forms(message.id)[0]}")


def forms(text):
    """Return a message's singular and plural, or its one form, as a list."""
    return [text] if text is None or isinstance(text, str) else list(text)


if __name__ == "__main__":
    main()
