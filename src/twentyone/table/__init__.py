"""An evening at one table: seats, bets, the bank, clocks and the ledger. It knows no socket."""
