"""The work that is under way, which a closing bot waits for."""

import asyncio
from contextlib import suppress


class InFlight:
    """Counts whatever is inside `with in_flight:`."""

    def __init__(self) -> None:
        self._count = 0
        self._none_left = asyncio.Event()

    def __enter__(self) -> None:
        self._count += 1

    def __exit__(self, *_: object) -> None:
        self._count -= 1
        if not self._count:
            self._none_left.set()

    async def finish(self, seconds: float) -> None:
        """Return once nothing is left, or the time is up."""
        if self._count:
            self._none_left.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._none_left.wait(), seconds)
