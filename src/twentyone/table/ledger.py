"""Reading an evening back: standings, the graph, past rounds and the exports. All come from saved rows."""

import csv
import io
import json
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import groupby, islice
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.json import decode

from twentyone.coach.review import PlayedRound
from twentyone.core.chips import as_decimal
from twentyone.core.engine import Engine, Registry
from twentyone.records.reading import parse_record
from twentyone.records.record import Record
from twentyone.table import names
from twentyone.table.cashier import CASHIER, HOUSE
from twentyone.table.transfers import Transfer, after_payments

GRAPH_POINTS = 200
ROUNDS_PER_PAGE = 20
ROUNDS_REVIEWED = 1000

# Where a formula could begin, so that an apostrophe must mark the cell as text. A spreadsheet that splits on semicolons
# or tabs starts a cell after each, and may drop spaces and quotes there. A name's own apostrophe is doubled, so that no
# two names are written alike.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@－＝＋＠'])""")


def report(database: sqlite3.Connection, code: str) -> dict[str, Any]:
    """Results count rounds only, so they are net of buy-ins and rebuys. A corrected round counts as it now stands."""
    name_now = names_now(database, code)
    rows = database.execute(
        "SELECT time, kind, round, account, amount FROM postings WHERE code = ? AND account != ?"
        " ORDER BY version, line",
        (code, CASHIER),
    )
    results: dict[str, int] = {}
    bought: Counter[str] = Counter()
    rebuys: Counter[str] = Counter()
    played: defaultdict[int, list[tuple[str, int]]] = defaultdict(list)
    latest = None
    for time, kind, number, account, amount in rows:
        results[name := name_now(account)] = 0
        if kind == "round":
            played[number].append((name, amount))
            latest = time
        elif kind == "reversal":
            played[number].clear()
        elif kind != "rename":
            bought[name] += amount
            rebuys[name] += kind == "rebuy"
    rounds = [(number, lines) for number, lines in played.items() if lines]
    step = -(-len(rounds) // GRAPH_POINTS)
    graph = [(0, dict(results))]
    for count, (number, lines) in enumerate(rounds, start=1):
        for name, amount in lines:
            results[name] += amount
        if count % step == 0 or count == len(rounds):
            graph.append((number, dict(results)))
    due, fewest = transfers(database, code)
    return {
        "rounds": len(rounds),
        "time": latest,
        "graph_rounds": [number for number, _ in graph],
        "standings": [
            {
                "name": name,
                "house": name == HOUSE,
                "result": result,
                "bought": bought[name],
                "rebuys": rebuys[name],
                "chips": bought[name] + result,
                "graph": [point[name] for _, point in graph],
            }
            for name, result in sorted(results.items(), key=lambda item: -item[1])
        ],
        "transfers": to_builtins(due),
        "fewest": fewest,
    }


class _Agreed(Struct):
    """The one field of a `State`, of any format, that the ledger reads."""

    transfers: list[Transfer] = []


def transfers(database: sqlite3.Connection, code: str) -> tuple[list[Transfer], bool]:
    """The transfers that square everyone, with those that are paid; and whether the rest could be no fewer."""
    name_now = names_now(database, code)
    results: Counter[str] = Counter()
    for account, result in database.execute(
        "SELECT account, sum(amount * (kind IN ('round', 'reversal'))) FROM postings WHERE code = ? AND account != ?"
        " GROUP BY account ORDER BY min(version), account",
        (code, CASHIER),
    ):
        results[name_now(account)] += result
    (state,) = database.execute("SELECT state FROM tables WHERE code = ?", (code,)).fetchone()
    agreed = decode(state, type=_Agreed).transfers
    for each in agreed:
        each.payer, each.payee = name_now(each.payer), name_now(each.payee)
    return after_payments(results, agreed)


def history(database: sqlite3.Connection, code: str, games: Registry[Engine], before: int) -> dict[str, Any]:
    """Finished rounds before the given number, the latest first."""
    rows = database.execute(
        "SELECT number, time, record FROM rounds WHERE code = ? AND number < ? ORDER BY number DESC LIMIT ?",
        (code, before, ROUNDS_PER_PAGE + 1),
    ).fetchall()
    rounds, renamed = [], _record_reader(database, code, games)
    for number, time, record in rows[:ROUNDS_PER_PAGE]:
        read = renamed(number, record)
        played = read.run()
        gains = [{"name": name, "net": gain} for name, gain in played.gains.items()]
        rounds.append({"number": number, "time": time, "net": gains, "round": read.game.view(played, None)})
    return {"rounds": rounds, "more": len(rows) > ROUNDS_PER_PAGE}


def entries(database: sqlite3.Connection, code: str, before: int, read: Callable[[bytes], object]) -> dict[str, Any]:
    """Entered rounds before the given number, the latest first, each with all its revisions in order."""
    query = "SELECT round, time, content FROM entries WHERE code = ? AND round < ? ORDER BY round DESC, revision"
    found = groupby(database.execute(query, (code, before)), lambda row: row[0])
    rounds = [
        {"number": number, "revisions": [{"time": time, "score": read(content)} for _, time, content in rows]}
        for number, rows in islice(found, ROUNDS_PER_PAGE + 1)
    ]
    return {"rounds": rounds[:ROUNDS_PER_PAGE], "more": len(rounds) > ROUNDS_PER_PAGE}


def records(database: sqlite3.Connection, code: str, games: Registry[Engine]) -> str:
    renamed = _record_reader(database, code, games)
    rows = database.execute("SELECT number, record FROM rounds WHERE code = ? ORDER BY number", (code,))
    return "".join(json.dumps(renamed(*row).to_json(), ensure_ascii=False) + "\n" for row in rows)


def rounds_of(database: sqlite3.Connection, code: str, names: list[str], sat_out: bool = False) -> list[PlayedRound]:
    """The latest dealt rounds that a person was in, under any of their names. `sat_out` adds those between."""
    rows = database.execute(
        "SELECT number, record, account, before, assisted, note FROM rounds LEFT JOIN ("
        "  SELECT kind, round, account,"
        "    sum(amount) OVER (PARTITION BY account ORDER BY version, line) - amount AS before"
        "  FROM postings WHERE code = ?1 AND account IN (SELECT value FROM json_each(?2))"
        ") ON kind = 'round' AND round = number"
        " WHERE code = ?1 AND (account NOT NULL OR ?3) ORDER BY number DESC LIMIT ?4",
        (code, json.dumps(names), sat_out, ROUNDS_REVIEWED),
    )
    return [
        PlayedRound(number, record, name, chips, tuple(json.loads(assisted).get(name, ())), note)
        for number, record, name, chips, assisted, note in reversed(rows.fetchall())
    ]


def as_csv(database: sqlite3.Connection, code: str) -> str:
    # Without the byte-order mark, Excel garbles names that are not ASCII.
    text = io.StringIO()
    text.write("\ufeff")
    writer = csv.writer(text)
    writer.writerow(["entry", "time", "kind", "round", "account", "chips", "balance"])
    balances: Counter[str] = Counter()
    rows = database.execute(
        "SELECT version, time, kind, round, account, amount FROM postings WHERE code = ? ORDER BY version, line",
        (code,),
    )
    for entry, (_, lines) in enumerate(groupby(rows, lambda row: (row[0], row[2])), start=1):
        for _, time, kind, number, account, amount in lines:
            balances[account] += amount
            when = datetime.fromtimestamp(time, UTC).isoformat(timespec="seconds")
            chips = (f"{as_decimal(each):.2f}" for each in (amount, balances[account]))
            writer.writerow([entry, when, kind, number, _FORMULA_START.sub("'", account), *chips])
    return text.getvalue()


def names_now(database: sqlite3.Connection, code: str) -> Callable[[str], str]:
    """From any name in the ledger to the one that its person has now."""
    query = "SELECT account FROM postings WHERE code = ? AND kind = 'rename' ORDER BY version, line"
    accounts = [account for (account,) in database.execute(query, (code,))]
    now: dict[str, str] = {}
    for old, new in zip(accounts[::2], accounts[1::2], strict=True):
        now = {name: new if latest == old else latest for name, latest in now.items()} | {old: new}
    return lambda name: now.get(name, name)


def _record_reader(database: sqlite3.Connection, code: str, games: Registry[Engine]) -> Callable[[int, str], Record]:
    """From a round's number and stored record to that record under the names that its people have now."""
    name_now = names_now(database, code)
    people: defaultdict[int, dict[str, str]] = defaultdict(dict)
    query = "SELECT round, account FROM postings WHERE code = ? AND kind = 'round'"
    for number, account in database.execute(query, (code,)):
        people[number][account] = name_now(account)
    taken = {name for each in people.values() for name in each.values()}

    def renamed(number: int, stored: str) -> Record:
        record = parse_record(games, stored)
        # Bots have no account, and a person may since have taken the name of one.
        namesakes = {name: names.unique(name, taken) for name in record.names() & taken - people[number].keys()}
        return record.renamed(namesakes | people[number])

    return renamed
