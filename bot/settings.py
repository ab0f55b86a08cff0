"""What a host can set, in the environment or a `.env` file."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


def home() -> Path:
    """The user's data folder, so that starting from another directory finds the same data."""
    return user_data_path("nightledger", appauthor=False)


def saved_token_file() -> Path:
    return home() / ".env"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=(saved_token_file(), ".env"),  # the later one wins
        env_file_encoding="utf-8-sig",  # as Notepad saves it
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr = SecretStr("")
    database_path: Path = Field(default_factory=lambda: home() / "nightledger.db")
    commands_per_minute: int = Field(default=60, ge=0)

    @field_validator("discord_token")
    @classmethod
    def _as_pasted(cls, token: SecretStr) -> SecretStr:
        return SecretStr(token.get_secret_value().strip().removeprefix("Bot "))

    @field_validator("database_path")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        return path.expanduser()
