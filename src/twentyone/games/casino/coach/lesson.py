"""Blackjack's guided lessons."""

from twentyone.coach.game import Lesson, StackedRound

LESSON = Lesson(
    (
        StackedRound("hard", "TH 9C 3D 7S 9H", "hit stand"),
        StackedRound("soft", "AS 7D 5H 9D 4C KC", "hit hit stand"),
        StackedRound("double", "6D 6C 5S 9S JH 8C", "double"),
        StackedRound("split", "8S 6H 8S QD AC 2C 9H", "split stand stand", must_bet="pairs"),
        StackedRound("insurance", "KD AH 9C 7S", "decline stand"),
        StackedRound("blackjack", "AD 5C JS", ""),
    )
)

PONTOON_LESSON = Lesson(
    (
        StackedRound("no_tens", "KH 3C 3D 6S QD 5H", "hit stand"),
        StackedRound("any_21", "9H KS 5D 7C AS", "hit"),
        StackedRound("long_21", "2H 9S 3D 4C 7D 5C", "hit hit hit"),
        StackedRound("trio", "6S 5D 8S 7S", "hit"),
        StackedRound("late_double", "2H 6C 4D 5S 9H KD 8C", "hit double stand"),
        StackedRound("rescue", "6D 8C 5S 2H", "double rescue"),
    )
)
"""Pontoon's lesson, for someone who knows blackjack already."""
