"""How people write hands, cards, moves, counts and bets, in their files and on the command line."""
