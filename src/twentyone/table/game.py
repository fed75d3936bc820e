"""What a game adds to its engine and its coach in order to be played at a table."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from twentyone.coach.game import CoachedGame
from twentyone.core.options import Value

if TYPE_CHECKING:
    from twentyone.table.game_table import GameTable


class TableGame(CoachedGame):
    view_fields: ClassVar[tuple[str, ...]] = ()
    """The fields that it adds to a table's view. At another game's table they are null."""
    summary_settings: ClassVar[Mapping[str, Value]] = {}
    """Its settings that a table's summary shows, with the value that they have at another game's table."""

    @property
    @abstractmethod
    def table(self) -> "type[GameTable[Any, Any]]": ...
