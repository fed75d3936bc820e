"""The user's cache folder, and a `cached_property` that lets threads work on different objects at once."""

import functools
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING or sys.version_info >= (3, 12):
    cached_property = functools.cached_property
else:

    class cached_property(functools.cached_property):  # noqa: N801
        """Python 3.11's holds one lock for all objects of a class. Later ones hold none."""

        def __get__(self, instance: object, owner: type | None = None) -> object:
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))


def cache_root() -> Path:
    import platformdirs  # Here, as the app has no such folder, and no such package.

    return Path(os.environ.get("TWENTYONE_CACHE") or platformdirs.user_cache_path("twentyone", appauthor=False))
