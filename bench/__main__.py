"""`uv run python -m bench`: the real process on a stand-in for Discord. See docs/performance.md."""

import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import fairness, nights, parsers, throughput, varied, wide

PARTS = {
    "throughput": throughput,
    "varied": varied,
    "wide": wide,
    "nights": nights,
    "fairness": fairness,
    "parsers": parsers,
}

parser = argparse.ArgumentParser(prog="python -m bench")
parser.add_argument("part", nargs="?", choices=PARTS, help="all, by default")
parser.add_argument("--rounds", type=int)
parser.add_argument(
    "--against", type=Path, metavar="FOLDER", help="another checkout, for throughput or varied"
)
options = parser.parse_args()
if options.against and options.part not in ("throughput", "varied"):
    parser.error("--against goes with throughput or varied")
if options.against and not (options.against / "tests/wire/launch.py").exists():
    parser.error(f"{options.against} is not a checkout of Nightledger")
more = {"against": options.against.resolve()} if options.against else {}

for part in [PARTS[options.part]] if options.part else PARTS.values():
    # Beside the project, since a temporary folder may be in memory, where a commit is free.
    with TemporaryDirectory(dir=".", prefix=".bench-") as folder:
        heading, *rows = asyncio.run(
            part.measure(Path(folder).resolve(), options.rounds or part.ROUNDS, **more)
        )
    for row in (heading, ["---"] * len(heading), *rows):
        print(
            "|",
            " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row),
            "|",
        )
    print()
