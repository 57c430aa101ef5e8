"""The arena's services, for a Python bot: `import arena`."""

import sys
from collections.abc import Iterator, MutableMapping

import _host
from _host import clock, fuel_left

__all__ = ["clock", "fuel_left", "log", "storage"]


def log(*values: object) -> None:
    """Adds a line to the log, whichever door the bot uses."""
    print(*values, file=sys.stderr)


class Storage(MutableMapping[str, bytes]):
    """Private values that outlive the match. Text is stored as UTF-8, and comes back as bytes."""

    def __getitem__(self, key: str) -> bytes:
        value = _host.get(key)
        if value is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: bytes | str) -> None:
        _host.set(key, value)

    def __delitem__(self, key: str) -> None:
        if not _host.remove(key):
            raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        key = _host.key_after("")
        while key is not None:
            yield key
            key = _host.key_after(key)

    def __len__(self) -> int:
        return sum(1 for _ in self)


storage = Storage()
