"""The exact one-on-one equilibrium, by the sequence-form double oracle.

A few rounds of regret matching show the usual move at nearly every node. A small linear programme then solves the
restricted game, in which each side may deviate from its usual moves in only a few ways. Each side's best response in
the whole game adds the deviations that it would use, and so on until neither wants another.
"""

import numpy as np

from twentyone.games.banluck.solver.hands import Floats
from twentyone.games.banluck.solver.matrix import MatrixGame
from twentyone.games.banluck.solver.trees import HIT, Tree, normalised, pure

WARM_UP_ROUNDS = 10
IN_DOUBT = 0.03
"""A move that the warm-up makes this often is allowed from the start."""
WORTHWHILE = 1e-8
"""What a deviation must gain, in stakes for each time that its hand is held."""
_SOLVER_OPTIONS: dict[str, bool | float | str] = {
    "output_flag": False,
    "presolve": "off",
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
    "small_matrix_value": 1e-12,
}


def solve(game: MatrixGame) -> tuple[Floats, Floats]:
    """The player's mix and the banker's. Shapes: [moves, that side's nodes]."""
    player, banker = (_RestrictedSide(learner, game.chance) for learner in _warm_up(game))
    while True:
        player_mix, banker_mix = _solve_restricted(game, player, banker)
        player_gains = game.player_gains(game.banker.reach(banker_mix))
        banker_gains = game.banker_gains(game.player.reach(player_mix))
        # Every pass but the last allows another move, so this ends.
        if not player.widen(player_gains) | banker.widen(banker_gains):
            return player_mix, banker_mix


class _RegretMatching:
    """Predictive regret matching (Farina, Kroer and Sandholm, 2021). Every array is [moves, nodes]."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.mix = tree.uniform_mix()
        self.reach = tree.reach(self.mix)
        self.regrets, self.summed_reach = np.zeros((2, *self.mix.shape))

    def learn(self, gains: Floats, weight: int) -> None:
        """Update the mix against these gains. `weight` is this round's in the average strategy."""
        values = self.tree.values(gains, self.mix)
        latest = (values - (values * self.mix).sum(axis=0)) * self.tree.legal
        self.regrets = np.maximum(self.regrets + latest, 0)
        self.mix = normalised(np.maximum(self.regrets + latest, 0), self.mix)
        self.reach = self.tree.reach(self.mix)
        self.summed_reach += weight * self.reach


def _warm_up(game: MatrixGame) -> tuple[_RegretMatching, _RegretMatching]:
    player, banker = _RegretMatching(game.player), _RegretMatching(game.banker)
    for number in range(1, WARM_UP_ROUNDS + 1):
        player.learn(game.player_gains(banker.reach), number**3)
        banker.learn(game.banker_gains(player.reach), number**3)
    return player, banker


class _RestrictedSide:
    """One side of the restricted game. Its reach is `base` plus some amount of each allowed deviation."""

    def __init__(self, learner: _RegretMatching, chance: Floats) -> None:
        average = normalised(learner.summed_reach, learner.mix)
        self.tree = learner.tree
        self.chance = chance[self.tree.hand]
        """The chance of each node's cards. Shape: [nodes]."""
        self.usual = average.argmax(axis=0)
        """The usual move. Shape: [nodes]."""
        self.usual_mix = pure(self.usual)
        self.base = self.tree.reach(self.usual_mix).ravel()
        """The reach of the usual moves. Shape: [moves × nodes]."""
        self.allowed = (average > IN_DOUBT) & (learner.regrets > 0) & (self.usual_mix == 0)
        """Which moves are allowed as deviations. Shape: [moves, nodes]."""

    def deviations(self) -> Floats:
        """The change in reach when a unit of chance deviates, and usual moves follow.

        Shape: [moves × nodes, deviations].
        """
        moves, nodes = np.nonzero(self.allowed)
        each = np.arange(len(nodes))
        change = np.zeros((len(self.allowed), len(self.usual) + 1, len(nodes)))
        change[moves, nodes, each] = 1 / self.chance[nodes]
        change[self.usual[nodes], nodes, each] = -1 / self.chance[nodes]
        for level in self.tree.levels[1:]:
            arriving = change[HIT][self.tree.parents[:, level]].sum(axis=0)
            change[self.usual[level], np.arange(level.start, level.stop)] += arriving
        return change[:, :-1].reshape(self.base.size, -1)

    def constraints(self, deviations: Floats) -> tuple[Floats, Floats]:
        """`matrix @ amounts <= bounds`, which says that no more deviates from a node than arrives there.

        Returns the matrix [nodes with a deviation, deviations] and the bounds [nodes with a deviation].
        """
        nodes = np.flatnonzero(self.allowed.any(axis=0))
        places = self.usual[nodes] * len(self.usual) + nodes
        return -deviations[places] * self.chance[nodes, None], self.base[places] * self.chance[nodes]

    def mix(self, change: Floats) -> Floats:
        """The mix whose reach is `base + change`. Shape: [moves, nodes]."""
        reach = (self.base + change).reshape(self.allowed.shape)
        return normalised(np.where(reach > 1e-9, reach, 0), self.usual_mix)

    def widen(self, gains: Floats) -> bool:
        """Allow the moves that a best response prefers to all those allowed. Returns whether there was any."""
        values = self.tree.values(gains)
        known = np.where(self.allowed | (self.usual_mix > 0), values, -np.inf).max(axis=0)
        wanted = (self.tree.reach(self.tree.greedy_mix(values)) > 0) & (values > known + WORTHWHILE * self.chance)
        self.allowed |= wanted
        return bool(wanted.any())


def _solve_restricted(game: MatrixGame, player: _RestrictedSide, banker: _RestrictedSide) -> tuple[Floats, Floats]:
    """The player's mix and the banker's, at an equilibrium of the restricted game.

    The player maximises over amounts of deviations and the banker minimises. The banker's half is replaced by its
    dual, which makes one linear programme, and the banker's amounts come back as that programme's duals.
    """
    mine, theirs = player.deviations(), banker.deviations()
    my_limits, my_bounds = player.constraints(mine)
    their_limits, their_bounds = banker.constraints(theirs)
    crossed = np.zeros((mine.shape[1], theirs.shape[1]))
    for block in game.blocks:
        left, right = mine[block.rows], theirs[block.columns]
        rows, columns = np.flatnonzero(left.any(axis=0)), np.flatnonzero(right.any(axis=0))
        crossed[np.ix_(rows, columns)] += np.linalg.multi_dot([left[:, rows].T, block.pays, right[:, columns]])
    amounts, duals = _maximise(
        np.concatenate([game.player_gains(banker.base).ravel() @ mine, -their_bounds]),
        np.block([[-crossed.T, -their_limits.T], [my_limits, np.zeros((len(my_limits), len(their_limits)))]]),
        np.concatenate([-game.banker_gains(player.base).ravel() @ theirs, my_bounds]),
    )
    return player.mix(mine @ amounts[: mine.shape[1]]), banker.mix(theirs @ duals[: theirs.shape[1]])


def _maximise(objective: Floats, matrix: Floats, bounds: Floats) -> tuple[Floats, Floats]:
    """The x >= 0 with `matrix @ x <= bounds` that maximises `objective @ x`, and the rows' duals.

    This is the only use of HiGHS, so a host without highspy replaces this function alone.
    """
    import highspy

    if not matrix.size:
        return np.zeros_like(objective), np.zeros_like(bounds)
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    for option, value in _SOLVER_OPTIONS.items():
        solver.setOptionValue(option, value)
    height, width = matrix.shape
    rows, columns = np.nonzero(matrix)
    starts = np.searchsorted(rows, np.arange(height))
    solver.addVars(width, np.zeros(width), np.full(width, np.inf))
    solver.changeColsCost(width, np.arange(width), -objective)
    solver.addRows(height, np.full(height, -np.inf), bounds, len(rows), starts, columns, matrix[rows, columns])
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        raise RuntimeError(f"the restricted game was not solved: {solver.getModelStatus()}")
    solution = solver.getSolution()
    return np.array(solution.col_value), -np.array(solution.row_dual)
