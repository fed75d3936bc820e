"""A game that the source has never heard of gets the table, the ledger, the coach and the server as they are."""

import json
from contextlib import closing

from tests.support.server import Server
from tests.support.server_client import Client
from tests.support.table_party import Party, words
from twentyone.coach.review import review_evening
from twentyone.table import ledger
from twentyone.table.sqlite_store import SqliteStore


def cards(view):
    return {name: hand[0]["card"] for name, hand in view["round"]["hands"].items()}


def test_an_evening_goes_on_after_a_restart_in_mid_round_and_the_ledger_adds_up(tmp_path):
    path = tmp_path / "tables.sqlite3"
    with closing(SqliteStore(path)) as store:
        party = Party("highcard", "Mei Bo", "KS 2S 9S 5S  3H QH 7H 8H", store=store, house={"ties_lose": True})
        party.all_bet(10)
        party.move("Mei", "stand")
        party.move("Bo", "hit")
        assert party.results == {"Mei": 10, "Bo": -10, "house": 0}
        party.bet("Mei", 4)
        party.bet("Bo", 25)
        before = party.view("Mei")
        assert cards(before) == {"Mei": "3H", "Bo": "QH", "dealer": None}

    with closing(SqliteStore(path)) as store:
        party = Party.resume(store, party.code, "Mei Bo")
        assert party.view("Mei") == before
        with party.refuses("not_your_turn"):
            party.move("Bo", "stand")
        party.move("Mei", "hit")
        party.move("Bo", "stand")
        party.send("Mei", "end", when="now")
        assert (party.phase, party.chips) == ("ended", {"Mei": 514, "Bo": 515})
        assert party.results == {"Mei": 14, "Bo": 15, "house": -29}
        assert party.records[1] == {
            "rules": "highcard",
            "set": {"ties_lose": True},
            "bets": [{"player": "Mei", "stake": 4}, {"player": "Bo", "stake": 25}],
            "cards": "3H QH 7H 8H",
            "moves": ["hit", "stand"],
        }


def test_bots_hints_and_reviews_come_of_its_coach():
    party = Party("highcard", "Mei", "2S 3S 9S KS", bots=1, solved=True)
    party.bet("Mei", 13)
    bot, mei = party.public["waiting"] + ["Mei"]
    party.wait(2)
    assert cards(party.view()) == {bot: "KS", mei: "3S", "dealer": None}
    assert words(party.hint("Mei")["reason"]) == "On average, Hit does better than Stand by 62% of the stake."
    party.move("Mei", "stand")
    review = review_evening(party.world.games, ledger.rounds_of(party.store.connection, party.code, ["Mei"]))
    # A 3 beats two ranks and loses to ten, where a new card is an even bet.
    assert (review["mistakes"], review["cost"], review["result"]) == (1, 800, -1300)


def test_it_brings_a_setting_a_command_and_a_state_of_its_own():
    party = Party("highcard", "Mei Bo", most_cheers=2)
    party.send("Bo", "cheer", times=2)
    party.send("Bo", "rename", name="Bao")
    party.restart()
    assert (party.public["cheers"], party.public["setup"]["table"]["most_cheers"]) == ({"Bao": 2}, 2)
    assert party.table.summary().items() >= {"most_cheers": 2, "cards": "dealt"}.items()
    with party.refuses("stale"):
        party.send("Bo", "cheer")
    with party.refuses("malformed"):
        party.send("Mei", "cheer", times="twice")
    party.send("Mei", "configure", rules="casino")
    assert (party.public["cheers"], party.table.summary()["most_cheers"]) == (None, 0)
    with party.refuses("other_game"):
        party.send("Mei", "cheer")


def test_a_table_can_change_to_it_and_back():
    party = Party("banluck", "Mei Bo")
    party.send("Mei", "configure", rules="highcard", set={}, table={})
    party.play_round("K 2 9")
    party.send("Mei", "configure", rules="banluck", set={}, table={})
    party.play_round("T T 9 8")
    assert party.results == {"Mei": 0, "Bo": 0, "house": 0}
    assert [record["rules"] for record in party.records] == ["highcard", "banluck"]


def test_the_server_deals_it_and_plays_on_after_a_kill(tmp_path):
    game = "tests.support.high_card:HIGH_CARD"
    with Server(tmp_path, cards="2S 9S KS", games=[game]) as server, Client(server) as client:
        assert client.http.post("/api/rules", json={"rules": "highcard"}).json()["capacity"] == 8
        [mei] = client.table("Mei", rules="highcard")
        mei.bet(10)
        server.restart()
        mei = client.phone(mei.code, mei.token)
        assert cards(mei.view) == {"Mei": "2S", "dealer": None}
        mei.move("hit")
        assert cards(mei.look()) == {"Mei": "KS", "dealer": "9S"}
        with Client(server) as later:
            standings = later.http.get(f"/api/tables/{mei.code}/ledger").json()["standings"]
            history = later.http.get(f"/api/tables/{mei.code}/rounds").json()
        assert [line["result"] for line in standings] == [1000, -1000]
        assert "reason.casino.higher" in json.dumps(history)
        assert server.log == ""
