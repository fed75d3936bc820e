"""The two guided lessons: stacked rounds that meet each rule once. Their words are under `lesson.` in the catalogue."""

from typing import NamedTuple


class StackedRound(NamedTuple):
    topic: str
    cards: str
    """As they leave the shoe."""
    moves: str
    """Everyone's, in order. The bots' are in brackets."""
    pairs: bool = False
    """Whether the learner must add a Perfect Pairs wager."""

    def verb(self, moves_made: int) -> str:
        return self.moves.split()[moves_made].strip("()")


class Lesson(NamedTuple):
    rounds: tuple[StackedRound, ...]
    bots: int = 0


LESSONS = {
    # The second bot banks, until the learner does in the last round.
    "banluck": Lesson(
        (
            StackedRound("ace", "AH TC 9S 3D 7H 9D 6C", "(continue) hit stand (stand) (stand)"),
            StackedRound("naturals", "AD AS TH KS AC 8D", "(continue)"),
            StackedRound("escape", "9C JD QS 6H 8C TD", "(continue) escape (stand) (stand)"),
            StackedRound("secret_bust", "KH 9D 8S 4C 9H JC 9S", "(continue) hit stand (stand) (stand)"),
            StackedRound("dragon", "AS QD TS 2H 9C 9H 2D 4S 8H", "(continue) hit hit hit (stand) (stand)"),
            StackedRound("banker", "TH 8C 9D 8S 5H 4D QC 7S", "continue (stand) (hit) (stand) hit stand"),
        ),
        bots=2,
    ),
    "casino": Lesson(
        (
            StackedRound("hard", "TH 9C 3D 7S 9H", "hit stand"),
            StackedRound("soft", "AS 7D 5H 9D 4C KC", "hit hit stand"),
            StackedRound("double", "6D 6C 5S 9S JH 8C", "double"),
            StackedRound("split", "8S 6H 8S QD AC 2C 9H", "split stand stand", pairs=True),
            StackedRound("insurance", "KD AH 9C QS", "insure stand"),
            StackedRound("blackjack", "AD 5C JS", ""),
        )
    ),
}
