"""How the operator has set Scenarist up: the SCENARIST_* environment variables."""

import os
import re
from collections.abc import Mapping
from ipaddress import ip_network
from typing import Any, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, IPvAnyNetwork, ValidationError, field_validator

from scenarist.analysis.errors import InputError
from scenarist.workspace.worker_process import Limits

_PLAIN_PATH = re.compile(r"(/[\w~-][\w.~-]*)*/?", re.ASCII)
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


class Deployment(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    password: str = Field("", repr=False)
    url: str = ""  # where browsers find the dashboard behind a proxy; or only its path
    user_header: str = Field("", pattern=r"^[A-Za-z0-9-]*$")
    trusted_proxies: tuple[IPvAnyNetwork, ...] = (ip_network("127.0.0.1"), ip_network("::1"))
    scheduler: str = ""
    jobs: int = Field(4, ge=1, le=256)  # at once, for each web worker
    job_minutes: float = Field(Limits.minutes, gt=0)
    job_memory_gb: float | None = Field(None, gt=0)
    warm_up: bool = True

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        given = {name: environment.get(_variable(name)) for name in cls.model_fields}
        try:
            deployment = cls.model_validate({name: text for name, text in given.items() if text})
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(
                "running.bad_variable",
                variable=_variable(str(first["loc"][0])),
                value=first["input"],
                rule=first["msg"].removeprefix("Value error, "),
            ) from None
        if deployment.user_header and not deployment.origin:
            raise InputError("running.header_needs_url")
        return deployment

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _split(cls, text: Any) -> Any:
        return text.replace(",", " ").split() if isinstance(text, str) else text

    @field_validator("url")
    @classmethod
    def _address_or_path(cls, url: str) -> str:
        parts = urlsplit(url)
        whole = parts.scheme in _DEFAULT_PORTS and parts.hostname
        if not (whole or parts.path == url) or not _PLAIN_PATH.fullmatch(parts.path):
            raise ValueError("Give an address such as https://apps.example.gov/scenarist/")
        return url

    @property
    def prefix(self) -> str:
        """The path of the home page, which begins and ends with a slash."""
        return urlsplit(self.url).path.rstrip("/") + "/"

    @property
    def origin(self) -> str:
        """The proxy's address as a browser writes it in Origin; empty if it is not known."""
        scheme, place = urlsplit(self.url.lower())[:2]
        return f"{scheme}://{place.removesuffix(_DEFAULT_PORTS[scheme])}" if place else ""

    @property
    def limits(self) -> Limits:
        return Limits(self.job_minutes, self.job_memory_gb)


def _variable(field: str) -> str:
    return f"SCENARIST_{field.upper()}"
