"""The base of every config section."""

from datetime import timedelta

import msgspec


class Duration(timedelta):
    """Written `15m` in the config file."""


class Section(msgspec.Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    """Raise ValueError in `__post_init__` to refuse a value."""


class CheckSettings(Section, frozen=True):
    enabled: bool = True
