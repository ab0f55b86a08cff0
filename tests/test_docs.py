"""The docs and `/help` name only what exists."""

import re
from pathlib import Path

import pytest

from tools import command_reference

PROJECT = Path(__file__).parents[1]
OF_OTHER_BOTS = {"traits", "character display", "character find"}  # that a sheet is copied from
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]


def test_the_command_reference_is_current():
    assert command_reference.PAGE.read_text("utf-8") == command_reference.page()


def test_every_command_that_is_mentioned_exists():
    leaves = {leaf.qualified_name for leaf in command_reference.leaves()}
    groups = {name.split()[0] for name in leaves if " " in name}
    sources = [
        path
        for pattern in ("bot/**/*.py", "bot/help/data/*.toml", "cogs/**/*.py", "rules/**/*.py")
        for path in PROJECT.glob(pattern)
    ]
    for path in (*PAGES, *sources):
        for first, second in re.findall(r"`/([a-z]+)(?: ([a-z]+))?[ `]", path.read_text("utf-8")):
            named = f"{first} {second}" if first in groups and second else first
            assert named in leaves | groups | OF_OTHER_BOTS, f"/{named} in {path.name}"


def anchors_of(page):
    """Return the anchor that GitHub gives each heading of a page."""
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, PROJECT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_relative_link_leads_to_a_file_and_its_heading(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link


def test_the_readme_links_to_every_page():
    readme, *pages = PAGES
    for page in pages:
        assert f"(docs/{page.name})" in readme.read_text("utf-8"), page.name
