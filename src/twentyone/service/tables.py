"""The routes for rules, for starting a table, and for reading an evening back."""

import io
from collections.abc import Callable
from functools import partial
from typing import Any

from twentyone.core.errors import Refusal
from twentyone.core.options import Rules, Whole
from twentyone.core.shapes import malformed
from twentyone.games.game import Game
from twentyone.records import rule_files
from twentyone.service import messages
from twentyone.service.calls import Call, Response, Route, as_json, read_ledger
from twentyone.table import ledger
from twentyone.table.setup import Setup, read_setup, setup_for, usual_settings
from twentyone.table.state import State
from twentyone.table.table import Table, fingerprint
from twentyone.text import say

TABLES_PER_PAGE = 50
_LARGEST = 10**11
_LONGEST_LINK = 300


async def presets(call: Call) -> object:
    return [_preset(call.lobby.games.of(rules), rules) for rules in call.lobby.games.presets.values()]


async def check_rules(call: Call) -> object:
    given = call.read(messages.SetupFields)
    return _described(read_setup(call.lobby.games, given.rules, given.set, given.table))


async def read_rules(call: Call) -> object:
    rules, table = await call.short_job(rule_files.read_rule_file, call.lobby.games, call.file())
    return _described(setup_for(call.lobby.games, rules, table))


async def rule_file(call: Call) -> Response:
    """The query is that of a link to the set-up page: `rules`, each option, and each `table.` setting."""
    given = dict(call.request.query)
    preset = given.pop("rules", "")
    table = {name.removeprefix("table."): given.pop(name) for name in list(given) if name.startswith("table.")}
    text = _as_file(read_setup(call.lobby.games, preset, given, table))
    return Response(text.encode(), 200, "application/toml", "house-rules.toml")


async def start_table(call: Call, given: messages.NewTable, own: Callable[[Rules], object] | None = None) -> Response:
    """`own` gives the game's own state to start from, if not the usual."""

    def create(code: str) -> Table:
        setup = read_setup(call.lobby.games, given.rules, given.set, given.table)
        state = State(code, setup.to_json(), own=own and own(setup.rules))
        return Table.create(call.lobby.world, state, fingerprint(given.token), given.name, given.bots)

    return as_json({"code": await call.lobby.start(call.caller, create)}, 201)


async def new_lesson(call: Call) -> Response:
    given, games = call.read(messages.NewLesson), call.lobby.games
    if given.game not in (known := [game.name for game in games]):
        raise malformed(f"game: it must be one of {', '.join(known)}")
    lesson = games[given.game], fingerprint(given.token), given.name, given.language, given.rules
    code = await call.lobby.start(call.caller, lambda code: Table.create_lesson(call.lobby.world, code, *lesson))
    return as_json({"code": code}, 201)


async def all_tables(call: Call) -> object:
    call.require_owner()
    rows, tables = call.lobby.store.recent(_number(call, "offset", 0), TABLES_PER_PAGE + 1), []
    for code, updated in rows[:TABLES_PER_PAGE]:
        summary: dict[str, Any] = {"code": code, "phase": "damaged"}
        if table := call.lobby.peek(code):
            summary = table.summary() | {"devices": len({seat.token for seat in table.state.seats if seat.token})}
        tables.append(summary | {"updated": updated, "in_memory": code in call.lobby.rooms})
    return {"tables": tables, "more": len(rows) > TABLES_PER_PAGE}


async def one_table(call: Call) -> object:
    return call.table().summary()


async def rounds(call: Call) -> object:
    return await call.from_ledger(ledger.history, call.lobby.games, _number(call, "before", _LARGEST))


async def scores(call: Call) -> object:
    """A table may have kept its scores under another game than its present one."""
    games = call.lobby.games
    scoring = next((game.scoring for game in (games[call.table().summary()["game"]], *games) if game.scoring), None)
    if scoring is None:
        return {"rounds": [], "more": False}
    return await call.from_ledger(scoring.history, _number(call, "before", _LARGEST))


async def showdown(call: Call) -> object:
    rules, hands = call.read_rules()
    if (scoring := call.lobby.games.of(rules).scoring) is None:
        raise Refusal("refusal.table.no_showdown", game=say(f"game.{rules.game}"))
    return scoring.showdown(rules, hands)


async def ledger_csv(call: Call) -> Response:
    text = await call.export(read_ledger, ledger.as_csv)
    return Response(text.encode(), 200, "text/csv", f"twentyone-{call.code}-ledger.csv")


async def rounds_jsonl(call: Call) -> Response:
    text = await call.export(read_ledger, ledger.records, call.lobby.games)
    return Response(text.encode(), 200, "application/jsonl", f"twentyone-{call.code}-rounds.jsonl")


async def qr_code(call: Call) -> Response:
    import segno

    url, image = call.request.query.get("url", ""), io.BytesIO()
    # Only for the host's own links, so that it cannot lend its name to another site's.
    if len(url) > _LONGEST_LINK or not call.lobby.is_own_link(url):
        raise malformed("url: not a link to this server")
    code = await call.short_job(partial(segno.make_qr, url, error="m"))
    code.save(image, kind="svg", border=2, light="#fff", omitsize=True)
    return Response(image.getvalue(), 200, "image/svg+xml")


ROUTES = [
    Route("GET", "/presets", presets),
    Route("POST", "/rules", check_rules),
    Route("POST", "/rules/file", read_rules, slow=True),
    Route("GET", "/rules/house-rules.toml", rule_file),
    Route("GET", "/qr.svg", qr_code, slow=True),
    Route("GET", "/tables", all_tables),
    Route("POST", "/tables", lambda call: start_table(call, call.read(messages.NewTable))),
    Route("POST", "/lessons", new_lesson),
    Route("GET", "/tables/{code}", one_table),
    Route("GET", "/tables/{code}/ledger", lambda call: call.from_ledger(ledger.report), slow=True),
    Route("GET", "/tables/{code}/ledger.csv", ledger_csv, slow=True),
    Route("GET", "/tables/{code}/rounds", rounds, slow=True),
    Route("GET", "/tables/{code}/rounds.jsonl", rounds_jsonl, slow=True),
    Route("GET", "/tables/{code}/scores", scores, slow=True),
    Route("POST", "/showdown", showdown),
]


def _number(call: Call, name: str, default: int) -> int:
    return Whole(0, _LARGEST).read(name, call.request.query.get(name, default))


def _preset(game: Game, rules: Rules) -> dict[str, Any]:
    settings = usual_settings(game, rules)
    return {
        "name": rules.preset,
        "game": game.name,
        "countable": game.training is not None,
        "kinds": rules.kinds(),
        "options": rules.options(),
        "groups": rules.groups(),
        "needs": rules.needs(),
        "table_kinds": settings.kinds(),
        "table": settings.options(),
        "table_groups": settings.groups(),
        "table_needs": settings.needs(),
    }


def _as_file(setup: Setup) -> str:
    return rule_files.write_rule_file(setup.rules, setup.settings.differences(usual_settings(setup.game, setup.rules)))


def _described(setup: Setup) -> dict[str, Any]:
    card = setup.rules_card()
    return {"setup": setup.to_json(), "capacity": setup.rules.most_people, "card": card, "file": _as_file(setup)}
