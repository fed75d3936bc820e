"""The `twentyone` command, with the cards of its first shuffle given as the first argument."""

import random
import sys
from unittest.mock import patch

from tests.support.table_cards import StackedCards
from twentyone.cli import main

if __name__ == "__main__":
    with patch.object(random, "SystemRandom", return_value=StackedCards(sys.argv.pop(1))):
        main()
