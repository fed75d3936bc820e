"""The routes of the counting page, which a game's `Training` answers."""

from collections.abc import Callable
from functools import partial

from twentyone.core.errors import Refusal
from twentyone.core.options import Rules
from twentyone.core.shapes import read_shape
from twentyone.games.training import CountingJob, Training
from twentyone.service import messages
from twentyone.service.calls import Call, Response, Route
from twentyone.service.tables import start_table
from twentyone.text import say


async def systems(call: Call) -> object:
    return _training(call).systems()


async def read_file(call: Call) -> object:
    return await call.short_job(_training(call).opened, call.file(), call.request.query.get("system", ""))


async def save_file(call: Call) -> Response:
    text = await call.short_job(_training(call).rewritten, call.request.query.get("count", ""))
    return Response(text.encode(), 200, "application/toml", "counting.toml")


async def ask(kind: Callable[[Training], type[CountingJob]], call: Call) -> object:
    rules, fields = call.read_rules(with_file=True)
    asked = read_shape(kind(_training(call, rules)), fields)
    return await call.heavy_job(type(asked).answer, asked, rules, lane=call.lobby.jobs.long if asked.is_long else None)


async def new_practice(call: Call) -> Response:
    given = call.read(messages.NewPractice, with_file=True)
    return await start_table(call, given, lambda rules: _training(call, rules).practice_state(rules, given.count))


ROUTES = [
    Route("GET", "/counting/systems", systems),
    Route("POST", "/counting/file", read_file, slow=True),
    Route("GET", "/counting/counting.toml", save_file, slow=True),
    Route("POST", "/counting/plan", partial(ask, lambda training: training.PlanJob), slow=True),
    Route("POST", "/counting/indices", partial(ask, lambda training: training.IndicesJob), slow=True),
    Route("POST", "/counting/ramp", partial(ask, lambda training: training.RampJob), slow=True),
    Route("POST", "/practices", new_practice),
]


def _training(call: Call, rules: Rules | None = None) -> Training:
    """The training for these rules, or else for the preset that the query names."""
    rules = rules or call.lobby.games.rules(call.request.query.get("rules", ""), {})
    if (training := call.lobby.games.of(rules).training) is None:
        raise Refusal("refusal.counting.game", game=say(f"game.{rules.game}"))
    return training
