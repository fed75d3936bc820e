"""What the trips of any game promise. Ban-Luck stands for both, as it has the least to set up."""

import tracemalloc

import pytest

from twentyone import InputError, Interrupted, trip
from twentyone.games.options import TripOptions

ASKED = {"bankroll": 100, "bet": 10, "rounds": 40, "players_stand_on": 16, "banker_stands_on": 17, "trips": 3000}
FOR_BLACKJACK = ("strategy", "penetration", "count", "boxes", "others", "hop_minutes")


def ask(**changes):
    return trip("banluck", **{**ASKED, "seed": 1, **changes})


def report(result):
    return " ".join(result._repr_mimebundle_()["text/plain"].split())


def test_one_seed_gives_one_result_whatever_the_workers():
    assert ask(workers=1, goal=200) == ask(workers=3, goal=200) != ask(workers=3, goal=200, seed=2)


@pytest.mark.parametrize(
    "terms", [{}, {"goal": 150}, {"progression": "martingale", "max_bet": 160}, {"progression": "paroli", "goal": 300}]
)
def test_asking_again_with_the_bankroll_or_the_stake_that_was_found_gives_the_risk(terms):
    first = ask(risk=0.1, **terms)
    bankroll, bet = first.bankroll_for_risk.amount, first.bet_for_risk.amount
    moved = {"goal": terms["goal"] - 100 + bankroll} if "goal" in terms else {}
    for changes in ({"bankroll": bankroll, **moved}, {"bet": bet}):
        # Chips go a whole bet at a time, so the risk moves in steps of about a hundredth.
        assert ask(**terms | changes, trips=30_000, risk=0.5, seed=2).broke == pytest.approx(0.097, abs=0.015)


def test_a_stop_loss_needs_little_more_than_itself():
    result = ask(stop_loss=50, risk=0.01)
    assert 60 <= result.bankroll_for_risk.amount <= 80
    assert result.bankroll_for_risk.broke < 0.012


def test_a_search_says_when_any_amount_will_do_and_when_none_will():
    lax, hopeless = ask(rounds=1, risk=0.9), ask(bankroll=0.02, bet=0.02)
    assert (lax.bankroll_for_risk.amount, lax.bet_for_risk.amount) == (10, 100)
    assert "any bankroll that covers the bet will do" in report(lax)
    assert hopeless.bet_for_risk is None
    assert "no stake is small enough" in report(hopeless)


def test_more_trips_cost_no_more_searching_and_no_more_memory():
    def run(trips):
        tracemalloc.start()
        result = ask(rounds=2, trips=trips, workers=1)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return result.rounds_dealt - result.mean_rounds * trips, peak

    (searched, peak), (searched_more, later_peak) = run(200_000), run(2_000_000)
    assert searched_more < 2 * searched
    assert later_peak < 1.5 * peak


def test_the_bands_start_at_the_bankroll_and_end_at_the_spread_of_results():
    spread = ask(trips=2000, rounds=450, bankroll=300).spread
    assert (spread.rounds[0], spread.rounds[-1]) == (0, 450)
    assert {(band[0], band[-1] - 300) for band in spread.bands.values()} == {
        (300, result) for result in spread.percentiles.values()
    }


def test_a_long_trip_that_ends_early_is_played_often_and_not_searched_unasked():
    result = ask(rounds=1_000_000, goal=120, bankroll=20, trips=None)
    assert (result.trips > 100_000, result.risk, result.broke + result.reached_goal) == (True, None, pytest.approx(1))


@pytest.mark.parametrize("option", TripOptions.__annotations__)
def test_every_option_of_the_other_game_is_refused_by_name(option):
    rules, other = ("banluck", "blackjack") if option in FOR_BLACKJACK else ("vegas", "Ban-Luck")
    with pytest.raises(InputError, match=f"`{option}` is for {other}"):
        trip(rules, bankroll=100, bet=10, **{option: 2})


def test_ctrl_c_gives_the_trips_that_were_finished():
    def stop_half_way(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted, match=r"stopped after [\d,]+ trips") as stop:
        ask(trips=1e6, rounds=2, progress=stop_half_way)
    assert 500_000 < stop.value.result.trips < 1_000_000
    assert stop.value.result.risk is None
