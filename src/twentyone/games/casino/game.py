"""All of blackjack, for the registry."""

from typing import TYPE_CHECKING, ClassVar

from twentyone.coach.coach import Coach
from twentyone.coach.outcomes import Seating
from twentyone.games.casino.coach.lesson import LESSON, PONTOON_LESSON
from twentyone.games.casino.engine.engine import CasinoEngine
from twentyone.games.game import Game, IndexSearch, RampSearch, Simulator, Solver, Trips
from twentyone.games.training import Training

if TYPE_CHECKING:
    from twentyone.games.casino.table.table import CasinoTable


class Casino(CasinoEngine, Game):
    view_fields = ("casino", "practice")
    lessons: ClassVar = {"casino": LESSON, "pontoon": PONTOON_LESSON}

    @property
    def table(self) -> "type[CasinoTable]":
        from twentyone.games.casino.table.table import CasinoTable

        return CasinoTable

    @property
    def coach(self) -> type[Coach]:
        from twentyone.games.casino.coach.coach import CasinoCoach

        return CasinoCoach

    @property
    def solver(self) -> Solver:
        from twentyone.games.casino.solver import api

        return api

    @property
    def simulator(self) -> Simulator:
        from twentyone.games.casino.simulator import api

        return api

    @property
    def trips(self) -> Trips:
        from twentyone.games.casino.simulator.trips import api

        return api

    @property
    def seating(self) -> Seating:
        from twentyone.games.casino.coach.seating import CasinoSeating

        return CasinoSeating()

    @property
    def index_search(self) -> IndexSearch:
        from twentyone.games.casino.indices import api

        return api

    @property
    def ramp_search(self) -> RampSearch:
        from twentyone.games.casino.ramp import api

        return api

    @property
    def training(self) -> Training:
        from twentyone.games.casino.training import api

        return api

    def warm(self) -> None:
        from twentyone.games.casino.solver.warming import warm

        warm()
