"""All of Ban-Luck, for the registry."""

from typing import TYPE_CHECKING, ClassVar

from twentyone.coach.coach import Coach
from twentyone.coach.outcomes import Seating
from twentyone.games.banluck.coach.lesson import LESSON
from twentyone.games.banluck.engine.engine import BanLuckEngine
from twentyone.games.game import Game, Scoring, Simulator, Solver, Trips

if TYPE_CHECKING:
    from twentyone.games.banluck.table.table import BanLuckTable


class BanLuck(BanLuckEngine, Game):
    view_fields = ("bank", "score")
    summary_settings: ClassVar = {"cards": "dealt"}
    lessons: ClassVar = {"banluck": LESSON}
    pace = 40

    @property
    def table(self) -> "type[BanLuckTable]":
        from twentyone.games.banluck.table.table import BanLuckTable

        return BanLuckTable

    @property
    def coach(self) -> type[Coach]:
        from twentyone.games.banluck.coach.coach import BanLuckCoach

        return BanLuckCoach

    @property
    def solver(self) -> Solver:
        from twentyone.games.banluck.solver import api

        return api

    @property
    def simulator(self) -> Simulator:
        from twentyone.games.banluck.simulator import api

        return api

    @property
    def trips(self) -> Trips:
        from twentyone.games.banluck.simulator import trips

        return trips

    @property
    def seating(self) -> Seating:
        from twentyone.games.banluck.coach.seating import BanLuckSeating

        return BanLuckSeating()

    @property
    def scoring(self) -> Scoring:
        from twentyone.games.banluck.table import scoring

        return scoring
