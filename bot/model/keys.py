"""The key that identifies a player within a group. No other module takes one apart."""

import re
from typing import Self

_FORMS = re.compile(r"(discord|unknown):[0-9]{1,19}|telegram:\w{1,30}|name:.*\S.*", re.S)


class PlayerKey(str):
    """`discord:ID`, `telegram:ID`, `name:NAME` where only a name is known, or `unknown:N`."""

    __slots__ = ()

    @classmethod
    def discord(cls, user_id: int) -> Self:
        return cls(f"discord:{user_id}")

    @classmethod
    def telegram(cls, user_id: int | str) -> Self:
        return cls(f"telegram:{user_id}")

    @classmethod
    def named(cls, name: str) -> Self:
        return cls(f"name:{name}")

    @classmethod
    def unknown(cls, ordinal: int) -> Self:
        """Return the key of the Nth person in a summary who cannot be told from others at all."""
        return cls(f"unknown:{ordinal}")

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """Return the key that a file or a person wrote, or None if it is not one."""
        kind, colon, identity = text.strip().partition(":")
        key = kind.lower() + colon + identity
        return cls(key) if _FORMS.fullmatch(key) else None

    @property
    def discord_id(self) -> int | None:
        return int(self.removeprefix("discord:")) if self.startswith("discord:") else None

    @property
    def plain_name(self) -> str | None:
        """The name, for someone who is known by nothing else."""
        return self.removeprefix("name:") if self.startswith("name:") else None

    @property
    def anonymous(self) -> bool:
        return self.startswith("unknown:")
