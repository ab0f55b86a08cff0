"""Write docs/commands.md from the command tree: `uv run python -m tools.command_reference`."""

from pathlib import Path

from cogs import COGS

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
INTRODUCTION = """# Commands

Generated from the command tree by `uv run python -m tools.command_reference`.

`?` marks an optional option. `character?` names who a command is about; without it, that is
[your current character](characters.md#playing-more-than-one).
"""


def commands():
    """Return every command and group, without starting a bot."""
    found = []
    for cog in (kind() for kind in COGS):
        found += [cog.app_command] if cog.app_command else cog.get_app_commands()
    return found


def leaves():
    """Return every command that can be run, groups' included, in order of name."""
    every = (leaf for command in commands() for leaf in getattr(command, "commands", [command]))
    return sorted(every, key=lambda leaf: leaf.qualified_name)


def page():
    rows = ["| Command | Does | Options |", "|---|---|---|"]
    for leaf in leaves():
        names = (option.name + "?" * (not option.required) for option in leaf.parameters)
        usage = " ".join([f"/{leaf.qualified_name}", *names])
        options = "<br>".join(
            f"`{option.name}`: {option.description}{_choices(option)}"
            for option in leaf.parameters
            if option.description != "Who, if not your current character"
        )
        rows.append(f"| `{usage}` | {leaf.description} | {options} |")
    return "\n".join([INTRODUCTION, *rows, ""])


def _choices(option):
    return (
        f" ({', '.join(str(choice.value) for choice in option.choices)})" if option.choices else ""
    )


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
