"""The base of every stored value."""

from typing import Self

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    # Building each validator on first use keeps start-up short and memory low.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: object) -> Self:
        """A changed copy. Unlike `model_copy` it is validated, so Hunger 6 cannot exist."""
        return self.model_validate(self.__dict__ | changes)
