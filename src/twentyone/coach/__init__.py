"""From one seat's view to a move, a hint or a review; and the lessons, drills and odds for learners."""
