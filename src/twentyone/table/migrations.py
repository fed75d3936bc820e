"""How a database of each released format becomes one of the next.

The schema is migrated when the database opens. A table's state is migrated when that table is loaded, so that damage
to one stops no other.
"""

from typing import Any, TypeAlias

from msgspec.json import decode, encode

# Each script takes the database from one format version to the next. A released one never changes.
MIGRATIONS = (
    """
    CREATE TABLE tables (code TEXT PRIMARY KEY, created REAL NOT NULL, updated REAL NOT NULL, state BLOB NOT NULL);
    CREATE TABLE commands (
        code TEXT NOT NULL, token TEXT NOT NULL, id TEXT NOT NULL, version INTEGER NOT NULL, command TEXT NOT NULL,
        PRIMARY KEY (code, token, id)
    ) WITHOUT ROWID;
    CREATE TABLE rounds (
        code TEXT NOT NULL, number INTEGER NOT NULL, time REAL NOT NULL, record TEXT NOT NULL,
        PRIMARY KEY (code, number)
    ) WITHOUT ROWID;
    CREATE TABLE postings (
        code TEXT NOT NULL, version INTEGER NOT NULL, line INTEGER NOT NULL, time REAL NOT NULL,
        kind TEXT NOT NULL, round INTEGER NOT NULL, account TEXT NOT NULL, amount INTEGER NOT NULL,
        PRIMARY KEY (code, version, line)
    ) WITHOUT ROWID;
    """,
    """
    ALTER TABLE rounds ADD COLUMN assisted TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE rounds ADD COLUMN practice TEXT NOT NULL DEFAULT 'null';
    CREATE TABLE scores (
        code TEXT NOT NULL, round INTEGER NOT NULL, revision INTEGER NOT NULL, time REAL NOT NULL, score BLOB NOT NULL,
        PRIMARY KEY (code, round, revision)
    ) WITHOUT ROWID;
    """,
    # A score says who was at the table, as far as its first revision tells. A voided forfeit stays a forfeit.
    """
    UPDATE scores AS this SET score = CAST(json_set(
        CAST(score AS TEXT),
        '$.seats', json((
            SELECT json_group_array(json_object(
                'name', json_extract(value, '$.player'), 'stake', json_extract(value, '$.stake'),
                'playing', json('true')
            ))
            FROM scores AS first, json_each(CAST(first.score AS TEXT), '$.results')
            WHERE (first.code, first.round, first.revision) = (this.code, this.round, 1)
        )),
        '$.forfeit', json(coalesce((
            SELECT CASE WHEN json_extract(CAST(last.score AS TEXT), '$.forfeit') THEN 'true' END FROM scores AS last
            WHERE (last.code, last.round) = (this.code, this.round) AND last.revision <= this.revision
                AND json_array_length(CAST(last.score AS TEXT), '$.results')
            ORDER BY last.revision DESC
        ), 'false'))
    ) AS BLOB)
    WHERE NOT EXISTS (
        SELECT 1 FROM scores AS any_revision
        WHERE (any_revision.code, any_revision.round) = (this.code, this.round)
            AND NOT json_valid(CAST(any_revision.score AS TEXT))
    );
    ALTER TABLE scores RENAME COLUMN score TO content;
    ALTER TABLE scores RENAME TO entries;
    ALTER TABLE rounds RENAME COLUMN practice TO note;
    ALTER TABLE tables ADD COLUMN origin TEXT NOT NULL DEFAULT '';
    UPDATE tables SET origin = lower(hex(randomblob(16)));
    CREATE INDEX tables_by_origin ON tables (origin);
    """,
    # Only a state changes: a practice table's says whether its plan has entered the shoe.
    "",
)
FORMAT_VERSION = len(MIGRATIONS)

_Json: TypeAlias = dict[str, Any]
_BLACKJACK_PRESETS = ("casino", "vegas", "macau", "blackjack-plus")


def upgrade_state(saved: bytes) -> bytes:
    """A table's stored state in the present format. Formats 1 and 2 did not name theirs."""
    state = decode(saved)
    if "format" in state:
        return encode(state | {"format": FORMAT_VERSION}) if state["format"] == 3 else saved
    # Until format 3, everything referred to a seat by its name, and both games' state was the table's.
    ids = {seat["name"]: number for number, seat in enumerate(state["seats"], start=1)}
    state["own"] = _boxes(state, ids) if state["setup"]["rules"] in _BLACKJACK_PRESETS else _bank(state, ids)
    _identify_seats(state, ids)
    return encode(state | {"ending": state["ending"] == "now"})


def _identify_seats(state: _Json, ids: dict[str, int]) -> None:
    seats, record = state["seats"], state["record"] or {"bets": []}
    dealt_to = {bet["player"] for bet in record["bets"]} | {record.get("banker")}
    for seat in seats:
        name, token, seat["id"] = seat["name"], seat["token"], ids[seat["name"]]
        if state["phase"] == "playing" and token and name in dealt_to:
            seat["seen_by"] = [token, *(each for each, held in state["round_tokens"].items() if held == name)]
            seat["curtained"] = "banker" in record and sum(other["token"] == token for other in seats) > 1
    state["claims"] = [claim | {"seat": ids[claim["name"]]} for claim in state["claims"]]
    state |= {"host": state["host"] and ids[state["host"]], "seats_made": len(seats)}


def _bets(state: _Json, ids: dict[str, int]) -> _Json:
    placed = {ids[name]: [bet for bet in state["bets"] if bet["player"] == name] for name in state["ready"]}
    return {"placed": placed, "last": {ids[s["name"]]: s["last_bets"] for s in state["seats"] if s["last_bets"]}}


def _bank(state: _Json, ids: dict[str, int]) -> _Json:
    bank, goes_round = state["bank"], state["setup"]["table"]["bank_rounds"] > 0
    turn = {"seat": ids[bank["banker"]], "rounds": bank["rounds"], "limit": bank["limit"]} if bank["banker"] else None
    record = state["record"] or {"bets": []}
    places = [*(bet["player"] for bet in record["bets"]), record.get("banker")]
    return _bets(state, ids) | {
        "movers": [places.index(name) for name in state.get("movers", ())],
        "bank": {
            "turn": turn,
            "lap": [{"seat": ids[name], "passed": True} for name in bank.get("lap", ()) if name in ids and goes_round],
            "lap_began": max(1, state["number"] - bank["rounds"]),
            "ready": bank.get("ready", False),
            "last_lap": state["ending"] == "equal",
        },
    }


def _boxes(state: _Json, ids: dict[str, int]) -> _Json:
    own, boxes = _bets(state, ids), {ids[seat["name"]]: seat["box"] for seat in state["seats"] if seat["box"]}
    holders = {bet["box"]: ids[bet["player"]] for bet in state["bets"] if not bet["behind"]}
    holders |= {box: seat for seat, box in boxes.items()}
    # In a record, a box's holder has its first bet. Whom an earlier round's back bet was on is not known.
    recorded = (state["record"] or {"bets": []})["bets"]
    last_holders = {bet["box"]: ids.get(bet["player"], 0) for bet in reversed(recorded)}
    for kind, held in (("placed", holders), ("last", last_holders)):
        for bet in (bet for bets in own[kind].values() for bet in bets):
            known = kind == "placed" or any(each["player"] == bet["player"] for each in recorded)
            bet["sides"] = {name: bet[name] for name in ("pairs", "plus_three") if bet.get(name)}
            bet["backs"] = (held.get(bet["box"], 0) if known else 0) if bet["behind"] else None
    return own | {"boxes": boxes, "insurance": state["insurance"], "practice": state.get("practice")}
