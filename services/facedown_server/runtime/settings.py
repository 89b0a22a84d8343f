"""The `FACEDOWN_*` environment variables."""

import os
import re
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from facedown.protocol.requests import checked_name
from facedown_server.bus.errors import StartupError

Seconds = Annotated[float, Field(ge=0, le=365 * 86400, allow_inf_nan=False)]

SECRETS_DIR = Path(os.environ.get("FACEDOWN_SECRETS_DIR", "/run/secrets"))

_BROWSERS_PUSH_SERVICES = (
    "https://fcm.googleapis.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="FACEDOWN_", env_ignore_empty=True, frozen=True)

    nats_url: str | None = None
    database_url: str | None = None
    data_dir: Path = Path("facedown-data")
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    origins: str = ""
    proxies: str = ""
    grace_seconds: Seconds = 30
    expiry_seconds: Seconds = Field(1800, gt=0)
    bot_delay_seconds: Seconds = 0.5
    sync: Literal["1s", "always"] = "1s"
    rate_limits: bool = True
    chat: bool = True
    games: str = ""
    push_services: str = ",".join(_BROWSERS_PUSH_SERVICES)
    site_name: Annotated[str, AfterValidator(lambda typed: checked_name(typed, 60))] = "Facedown"
    public_url: str | None = None
    kinds: str = ""
    members_only: bool = False
    metrics_token: Annotated[str, AfterValidator(str.strip), Field(min_length=1)] | None = None
    webhook_url: str | None = None

    @field_validator("public_url", "webhook_url")
    @classmethod
    def _is_address(cls, text: str | None) -> str | None:
        if text is not None and not re.fullmatch(r"https?://[^\s/?#]+(/\S*)?", text := text.strip(), re.IGNORECASE):
            raise ValueError("It should be a web address that begins with https:// or http://")
        return text

    @field_validator("origins")
    @classmethod
    def _are_origins(cls, text: str) -> str:
        for each in filter(None, map(str.strip, text.split(","))):
            if not re.fullmatch(r"[a-zA-Z][\w+.-]*://[^/\s*]+/?", each):
                raise ValueError(f"{each!r} is not an origin, such as https://games.example.org")
        return text

    @field_validator("push_services")
    @classmethod
    def _are_push_services(cls, text: str) -> str:
        for each in _items(text):
            if each != "none" and not re.fullmatch(r"https?://(\*\.)?[a-z0-9.-]+(:(\d+|\*))?/?", each):
                raise ValueError(
                    f"{each!r} is not an origin, such as https://push.example.org or https://*.example.org"
                )
        return text

    @field_validator("proxies")
    @classmethod
    def _are_networks(cls, text: str) -> str:
        """Uvicorn takes anything else for a name, which then matches no proxy."""
        if text != "*":
            for each in filter(None, map(str.strip, text.split(","))):
                ip_network(each)
        return text

    @property
    def push_origins(self) -> list[str]:
        """Patterns for `fnmatch`. A browser leaves a default port out of an endpoint."""
        return [each.rstrip("/").removesuffix(":443") for each in _items(self.push_services) if each != "none"]

    @property
    def offered_kinds(self) -> list[str]:
        return _items(self.kinds)

    @property
    def local_host(self) -> str:
        """The address at which this machine reaches the edge."""
        return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)

    @property
    def site_url(self) -> str:
        """Where links lead. Without a public address, they work only on this machine."""
        host = f"[{self.local_host}]" if ":" in self.local_host else self.local_host
        return (self.public_url or f"http://{host}:{self.port}").rstrip("/")

    @property
    def game_files(self) -> list[Path]:
        return [Path(name).expanduser() for name in self.games.split(os.pathsep) if name]


def _items(text: str) -> list[str]:
    return [item for each in text.lower().split(",") if (item := each.strip())]


def read_settings() -> Settings:
    """Under Docker, a setting may also be a file, such as /run/secrets/facedown_nats_url."""
    try:
        return Settings(_secrets_dir=SECRETS_DIR if SECRETS_DIR.is_dir() else None)
    except ValidationError as error:
        first = error.errors()[0]
        name = f"FACEDOWN_{first['loc'][0]}".upper()
        # Whoever has the webhook's address can post in the club's chat room.
        given = "not usable" if name == "FACEDOWN_WEBHOOK_URL" else repr(first["input"])
        raise StartupError(f"{name} is {given}. {first['msg'].removeprefix('Value error, ').rstrip('.')}.") from None
