"""An evening as a file: what it holds, and which files are refused."""

import json
import shutil
from contextlib import closing

import pytest

from tests.support.games import ALL_GAMES
from tests.support.table_formats import FORMATS
from tests.support.table_party import Party, reopened, saved_file, token_of
from twentyone.core.errors import Refusal
from twentyone.table import evening_file, ledger
from twentyone.table.audit import audit
from twentyone.table.carrying import Opener
from twentyone.table.migrations import FORMAT_VERSION
from twentyone.table.sqlite_store import SqliteStore

SAMPLE = (FORMATS / f"{FORMAT_VERSION}.evening.json").read_bytes()


def refusal_of(data):
    with pytest.raises(Refusal) as caught:
        audit(ALL_GAMES, data)
    return caught.value.code.removeprefix("refusal.evening."), str(caught.value)


def forged(data, change):
    """With a right checksum, as a faulty program would write it."""
    file = json.loads(data)
    change(file["evening"])
    return json.dumps(file | {"checksum": evening_file.checksum(file["evening"])}).encode()


def put(path, value):
    def change(place):
        *way, last = (
            int(step) if step.lstrip("-").isdigit() and "last." not in path else step for step in path.split(".")
        )
        for step in way:
            place = place[step]
        place[last] = value

    return change


@pytest.mark.parametrize("version", range(evening_file.FIRST_FORMAT, FORMAT_VERSION + 1))
def test_the_file_of_every_format_opens_whole_and_plays_on(version):
    party = reopened((FORMATS / f"{version}.evening.json").read_bytes(), "Mei")
    assert party.results == {"奶奶": 12, "Mei": 4, "Bảo": -16}
    assert party.public["chip_value"] == {"amount": 50, "sign": "$"}
    assert [each["paid"] for each in party.report["transfers"]] == [True, False]
    party.send("Mei", "end", when="cancel")
    party.score("Mei", round=2)
    assert party.results == reopened(saved_file(party), "Mei").results == {"奶奶": 10, "Mei": 0, "Bảo": -10}


@pytest.mark.parametrize("name", sorted(path.name for path in FORMATS.glob("*.sqlite3")))
def test_every_table_of_an_earlier_database_can_be_carried(name, tmp_path):
    with closing(SqliteStore(shutil.copy(FORMATS / name, tmp_path / name))) as store:
        codes = [code for code, _ in store.recent(0, 10)]
        assert store.connection.execute("SELECT count(DISTINCT origin) FROM tables").fetchone() == (len(codes),)
        for code in codes:
            party = Party.resume(store, code, "Mei Bo Cy Di 奶奶")
            party.finish()
            copy = reopened(saved_file(party), "Mei")
            assert (copy.report, copy.records) == (party.report, party.records)
            assert ledger.as_csv(copy.store.connection, copy.code) == ledger.as_csv(store.connection, code)


def test_a_file_holds_no_card_to_come_and_no_device():
    party = Party("vegas", "Mei Bo", bots=1)
    party.play_round()
    party.bet("Bo")
    party.claim("tablet", "Bo")
    shoe, data = json.loads(party.store.load(party.code))["shoe"], saved_file(party)
    assert len(shoe) > 100
    assert shoe[:20].encode() not in data
    assert b"secret-" not in data
    copy = reopened(data, "Bo")
    assert (copy.public["host"], copy.view("Bo")["round"]) == ("Bo", None)
    assert [bet["player"] for bet in copy.public["bets"]] == ["Lotus"]
    assert copy.public["casino"]["cards_left"] == copy.public["casino"]["shoe_size"]


def test_a_practice_table_starts_a_new_shoe_and_takes_no_second_person():
    party = Party("vegas", "Mei", "2 T 3 7 T 6 5 4", counting='system = "hi-lo"')
    party.play_round()
    assert party.public["practice"]["running"] != 0
    assert reopened(saved_file(party), "Mei").public["practice"]["running"] == 0
    with pytest.raises(
        Refusal,
    ) as caught:
        reopened(saved_file(party), opener=Opener(token_of("Bo"), None, "Bo"))
    assert caught.value.code == "refusal.counting.alone"


def test_a_round_in_play_cannot_be_saved():
    party = Party("casino", "Mei", "T 9 7 T")
    party.bet("Mei")
    with party.refuses("between_rounds"):
        saved_file(party)


def test_an_evening_that_could_not_be_opened_is_not_saved(monkeypatch):
    monkeypatch.setattr(evening_file, "MOST_BYTES", 500)
    with (party := Party("casino", "Mei")).refuses("too_long_to_save"):
        saved_file(party)


def test_the_others_claim_their_seats_and_never_see_a_hand_dealt_before_that():
    party = reopened(saved_file(Party("banluck", "Mei Bo Cy", wait_for_banker=False)), "Bo", "T T T 7 8 9")
    party.send("Bo", "configure", rules="banluck", table={"wait_for_banker": False, "max_bet": 50})
    assert [seat["device"] for seat in party.public["seats"]] == [None, 1, None]
    party.send("Bo", "answer_claim", claim=party.claim("Cy", "Cy"), approve=True)
    party.bet("Bo")
    party.bet("Cy")
    party.send("Bo", "answer_claim", claim=party.claim("tablet", "Mei"), approve=True)
    assert (party.phase, party.banker, party.hand("tablet", "Mei")) == ("playing", "Mei", "??")


def test_everyone_can_play_on_the_openers_phone():
    data = saved_file(Party("banluck", "Mei Bo Cy", bots=1))
    party = reopened(data, opener=Opener(token_of("Bo"), 3, everyone=True))
    assert (party.view("Bo")["device"]["seats"], party.public["host"]) == (["Mei", "Bo", "Cy"], "Bo")


def test_a_newcomer_hosts_an_evening_that_is_over_but_takes_nobodys_name():
    party = reopened(SAMPLE, opener=Opener(token_of("Di"), None, "Di"))
    assert (party.public["host"], party.phase, party.results["Di"]) == ("Di", "ended", 0)
    with pytest.raises(Refusal, match="already called Bảo"):
        reopened(SAMPLE, opener=Opener(token_of("Di"), None, "bo"))
    with pytest.raises(Refusal, match="that seat"):
        reopened(SAMPLE, opener=Opener(token_of("Di"), 9))


def test_someone_who_had_gone_returns_as_host():
    party = Party("banluck", "Mei Bo")
    party.send("Mei", "remove", name="Bo")
    copy = reopened(saved_file(party), "Bo")
    assert (copy.public["host"], copy.seat("Bo")["status"]) == ("Bo", "playing")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_laid_out_afresh_still_opens(encoding):
    text = json.dumps(json.loads(SAMPLE), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert audit(ALL_GAMES, text.encode(encoding)) == audit(ALL_GAMES, SAMPLE)


UNREADABLE = {
    "empty": (b"", "not_an_evening"),
    "a picture": (b"\x89PNG\r\n\x1a\n\xff", "not_an_evening"),
    "a record": (b'{"rules": "casino"}', "not_an_evening"),
    "deep": (b"[" * 100_000, "not_an_evening"),
    "cut short": (SAMPLE[:-40], "incomplete"),
    "edited": (SAMPLE.replace(b'"amount":50', b'"amount":500'), "changed"),
    "newer": (b'{"file": "twentyone evening", "format": %d, "other": 1}' % (FORMAT_VERSION + 1), "newer"),
    "no format": (SAMPLE.replace(b'"format":', b'"form":', 1), "damaged"),
    "not a number": (SAMPLE.replace(b'"amount":50', b'"amount":NaN'), "damaged"),
    "huge": (SAMPLE + b" " * evening_file.MOST_BYTES, "too_big"),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_a_file_that_cannot_be_read_is_refused_by_its_cause(kind):
    data, cause = UNREADABLE[kind]
    assert refusal_of(data)[0] == cause


def swap_two_results(evening):
    first, second = [row for row in evening["postings"] if row[3] == "round"][:2]
    seats = {name: seat for seat in evening["state"]["seats"] for name in (seat["name"], *seat["former_names"])}
    for row, change in ((first, 100), (second, -100)):
        row[6] += change
        seats[row[5]]["chips"] += change
        for later in evening["postings"]:
            if later[3] == "rename" and seats[later[5]] is seats[row[5]]:
                later[6] += change if later[6] > 0 else -change


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (put("origin", "x"), "origin"),
        (put("state.format", 2), "another format"),
        (put("state.seats.0.chips", "many"), "Expected `int`"),
        (put("state.seats.0.chips", 1), "chips are not the ledger's"),
        (put("state.seats.0.token", "mine"), "cards, bets or devices"),
        (put("state.shoe", "AS AH"), "cards, bets or devices"),
        (put("state.phase", "playing"), "middle of a round"),
        (put("state.seats.1.id", 1), "one id"),
        (put("state.seats_made", 1), "one id"),
        (put("state.seats.1.former_names", []), "names are not the ledger's"),
        (put("state.seats", []), "no people"),
        (put("state.number", 2), "paid wrongly"),
        (put("state.version", 1), "ahead of the table"),
        (put("state.number", 2**60), "too large"),
        (put("state.setup.rules", "poker"), "poker"),
        (put("state.lesson", "poker"), "cannot be set up"),
        (put("state.own.bank.turn.seat", 9), "cannot be set up"),
        (put("state.own.bank.turn.rounds", -1), "turn as banker"),
        (put("state.own.last.2", [{"stake": -5}]), "bet is out of range"),
        (put("state.own.last.2", []), "bet is out of range"),
        (put("state.chip_value.amount", 0), "chip's value"),
        (put("state.transfers.0.payer", "Zed"), "transfer"),
        (put("postings.0.6", 1), "does not balance"),
        (put("postings.0.2", 1e300), "Expected `float` <="),
        (put("postings.0.3", "gift"), "gift"),
        (put("postings.1.1", 0), "out of order"),
        (put("rounds", []), "never played"),
        (put("rounds.0.2.moves", []), "round 1 is paid wrongly"),
        (put("entries", []), "never played"),
        (put("entries.-1.3.results.0.times", 9), "round 2 is not paid as entered"),
        (put("entries.0.3.by", "Zed"), "round 2 is entered wrongly"),
        (put("entries.0.3.banker_hand", "flush"), "round 2 is entered wrongly"),
        (swap_two_results, "round 1 does not replay"),
    ],
)
def test_a_file_that_contradicts_itself_is_refused_by_its_fault(change, fault):
    cause, words = refusal_of(forged(SAMPLE, change))
    assert cause == "damaged"
    assert fault in words


@pytest.mark.parametrize(
    ("name", "fault"), [("\u202eMei", "name"), (" Mei", "name"), ("HOUSE", "name"), ("BẢO", "one name")]
)
def test_a_name_that_a_table_would_refuse_is_refused_in_a_file(name, fault):
    def rename(evening):
        evening.update(json.loads(json.dumps(evening).replace('"Mei"', json.dumps(name))))

    assert refusal_of(forged(SAMPLE, rename))[1].endswith(("has a name that no table allows", fault))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (put("state.own.boxes", {"1": 9}), "box is out of range"),
        (put("state.own.boxes", {"1": 2, "2": 2}), "one box"),
        (
            put("state.own.last.1", [{"stake": 5, "box": 1, "sides": {"x": 1}, "backs": None, "at_home": True}]),
            "side bet",
        ),
        (put("state.own.practice.file", "system = 5"), "system"),
        (put("rounds.0.4", [[-1], None]), "count is out of range"),
    ],
)
def test_blackjacks_own_state_is_checked(change, fault):
    party = Party("vegas", "Mei", "2 T 3 7 T 6 5 4", counting='system = "hi-lo"')
    party.play_round()
    assert fault in refusal_of(forged(saved_file(party), change))[1]
