"""The HTTP routes under /api. docs/protocol.md describes each."""

import io
import sqlite3
from collections.abc import Callable
from typing import TypeVar

import segno
from pydantic import TypeAdapter
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute

from twentyone.core.errors import InputError, Refusal
from twentyone.core.options import Whole
from twentyone.records import rule_files
from twentyone.records.presets import PRESETS
from twentyone.table import ledger
from twentyone.table.rules_card import rules_card
from twentyone.table.settings import ONE_GAME_ONLY, Settings, Setup, read_setup, usual_settings
from twentyone.web import messages
from twentyone.web.guard import host_name
from twentyone.web.lobby import Caller, Lobby
from twentyone.web.responses import download, json_response
from twentyone.web.room import Room
from twentyone.web.sockets import table_socket

T = TypeVar("T")
_LARGEST = 10**11


async def presets(_: Request) -> Response:
    return json_response(
        [
            {
                "name": name,
                "game": rules.game,
                "kinds": rules.kinds(),
                "options": rules.options(),
                "table_kinds": {
                    setting: kind
                    for setting, kind in Settings.kinds().items()
                    if ONE_GAME_ONLY.get(setting, rules.game) == rules.game
                },
                "table": usual_settings(name).options(),
            }
            for name, rules in PRESETS.items()
        ]
    )


async def check_rules(request: Request) -> Response:
    given = await _read_json(request, messages.SETUP)
    return _described(read_setup(given.rules, given.set, given.table))


async def read_rules(request: Request) -> Response:
    rules, table = rule_files.read_rule_file(await _read_body(request, rule_files.MOST_BYTES))
    return _described(Setup(rules, usual_settings(rules.preset).changed(table)))


async def new_table(request: Request) -> Response:
    given = await _read_json(request, messages.NEW_TABLE)
    return json_response({"code": _lobby(request).create(given, _caller(request))}, 201)


async def all_tables(request: Request) -> Response:
    _require_owner(request)
    return json_response(_lobby(request).listing(_number(request, "offset", 0)))


async def one_table(request: Request) -> Response:
    return json_response(_room(request).table.summary())


async def table_ledger(request: Request) -> Response:
    return json_response(await _from_ledger(request, ledger.report))


async def table_rounds(request: Request) -> Response:
    before = _number(request, "before", _LARGEST)
    return json_response(await _from_ledger(request, lambda rows, code: ledger.history(rows, code, before)))


async def ledger_csv(request: Request) -> Response:
    text = await _from_ledger(request, ledger.as_csv)
    return download(text, f"twentyone-{_room(request).table.code}-ledger.csv", "text/csv")


async def rounds_jsonl(request: Request) -> Response:
    text = await _from_ledger(request, ledger.records)
    return download(text, f"twentyone-{_room(request).table.code}-rounds.jsonl", "application/jsonl")


async def invite(request: Request) -> Response:
    """POST opens the server to the home network; GET only says how things stand."""
    _require_owner(request)
    door = request.app.state.door
    if request.method == "POST":
        await door.open()
    return json_response({"open": door.is_open, "urls": door.urls(), "system": door.system})


async def qr_code(request: Request) -> Response:
    url = request.query_params.get("url", "")
    # Only for this server's own links, so that it cannot lend its name to another site's.
    if len(url) > 300 or not request.app.state.hosts.allows(host_name(url)):
        raise Refusal("refusal.server.malformed", detail="url: not a link to this server")
    image = io.BytesIO()
    segno.make_qr(url, error="m").save(image, kind="svg", border=2, light="#fff", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")


ROUTES = [
    Route("/presets", presets),
    Route("/rules", check_rules, methods=["POST"]),
    Route("/rules/file", read_rules, methods=["POST"]),
    Route("/invite", invite, methods=["GET", "POST"]),
    Route("/qr.svg", qr_code),
    Route("/tables", all_tables),
    Route("/tables", new_table, methods=["POST"]),
    Route("/tables/{code}", one_table),
    Route("/tables/{code}/ledger", table_ledger),
    Route("/tables/{code}/ledger.csv", ledger_csv),
    Route("/tables/{code}/rounds", table_rounds),
    Route("/tables/{code}/rounds.jsonl", rounds_jsonl),
    WebSocketRoute("/tables/{code}/socket", table_socket),
]


def _lobby(request: Request) -> Lobby:
    lobby: Lobby = request.app.state.lobby
    return lobby


def _caller(request: Request) -> Caller:
    address, headers = request.client.host if request.client else "", request.headers
    return _lobby(request).caller(address, headers.get("x-seat-token"), headers.get("x-owner-key"))


def _require_owner(request: Request) -> None:
    if not _caller(request).visitor.owner:
        raise Refusal("refusal.server.not_owner")


def _room(request: Request) -> Room:
    return _lobby(request).find(request.path_params["code"], _caller(request))


def _number(request: Request, name: str, default: int) -> int:
    return Whole(0, _LARGEST).read(name, request.query_params.get(name, default))


def _described(setup: Setup) -> Response:
    table = setup.settings.differences(usual_settings(setup.rules.preset))
    return json_response(
        {
            "setup": setup.to_json(),
            "capacity": setup.capacity,
            "card": rules_card(setup),
            "file": rule_files.write_rule_file(setup.rules, table),
        }
    )


async def _read_body(request: Request, most_bytes: int) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            raise Refusal("refusal.server.too_big", most=most_bytes)
    return body


async def _read_json(request: Request, shape: TypeAdapter[T]) -> T:
    limits = _lobby(request).limits
    return messages.validate(shape, messages.decode(await _read_body(request, limits.message_bytes), limits))


async def _from_ledger(request: Request, read: Callable[[sqlite3.Connection, str], T]) -> T:
    """A long evening takes a while to read back, so that happens off the event loop."""
    code, store = _room(request).table.code, _lobby(request).world.store

    def on_thread() -> T:
        with store.reader() as rows:
            return read(rows, code)

    try:
        return await run_in_threadpool(on_thread)
    except (sqlite3.DatabaseError, InputError, ValueError):
        raise Refusal("refusal.table.damaged", code=code) from None
