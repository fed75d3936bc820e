"""What a game offers to someone who learns to count its cards. A `file` is the text of a counting file."""

from collections.abc import Hashable
from typing import Any, Protocol


class CountingJob(Hashable, Protocol):
    """A request's own fields, as a msgspec struct. Answering it is a heavy job."""

    @property
    def is_long(self) -> bool:
        """Whether the answer may take minutes."""

    def answer(self, rules: Any) -> dict[str, Any]: ...


class Training(Protocol):
    @property
    def PlanJob(self) -> type[CountingJob]: ...  # noqa: N802

    @property
    def IndicesJob(self) -> type[CountingJob]: ...  # noqa: N802

    @property
    def RampJob(self) -> type[CountingJob]: ...  # noqa: N802

    def systems(self) -> list[dict[str, Any]]: ...

    def opened(self, data: bytes, system: str) -> dict[str, Any]:
        """Read a person's own file. `system` is for one that names none."""

    def rewritten(self, file: str) -> str: ...

    def practice_state(self, rules: Any, file: str) -> object:
        """The game's own state at the start of a practice table."""
