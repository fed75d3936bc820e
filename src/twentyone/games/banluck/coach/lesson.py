"""Ban-Luck's guided lesson."""

from twentyone.coach.game import Lesson, StackedRound

# The second bot banks, until the learner does in the last round.
LESSON = Lesson(
    (
        StackedRound("ace", "AH TC 9S 3D 7H 9D 7C", "(continue) hit stand (stand) (stand)"),
        StackedRound("naturals", "AD AS TH KS AC 8D", "(continue)"),
        StackedRound("escape", "9C JD QS 6H 8C TD", "(continue) escape (stand) (stand)"),
        StackedRound("secret_bust", "KH 9D 8S 4C 9H JC 9S", "(continue) hit stand (stand) (stand)"),
        StackedRound("dragon", "AS QD TS 2H 9C 9H 2D 4S 8H", "(continue) hit hit hit (stand) (stand)"),
        StackedRound("banker", "TH 8C 9D 8S 5H 4D QC 7S", "continue (stand) (hit) (stand) hit stand"),
    ),
    bots=2,
    settings={"bank_rounds": 5, "wait_for_banker": False},
)
