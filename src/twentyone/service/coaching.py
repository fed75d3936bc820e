"""The routes that need solved rules: hints, reviews, the odds page and drills."""

import asyncio
from functools import partial

from twentyone.coach import jobs
from twentyone.coach.coach import Coach
from twentyone.coach.hints import calculate, hint
from twentyone.coach.review import review_evening
from twentyone.core.options import Whole
from twentyone.service import messages
from twentyone.service.callers import charge
from twentyone.service.calls import Call, Route
from twentyone.table import ledger


async def odds(call: Call) -> object:
    coach = coach_of(call)
    return coach.odds(await call.heavy_job(jobs.solve, coach))


async def rule_values(call: Call) -> object:
    coach = coach_of(call)
    return await call.heavy_job(jobs.rule_values, coach, coach.rules.preset)


async def advice(call: Call) -> object:
    asked = call.read(messages.HandFields)
    coach = coach_of(call, asked)
    policy = await call.heavy_job(jobs.solve, coach)
    return (await call.short_job(calculate, coach, policy, asked.hand, asked.up, asked.facing, asked.doubled)).to_json()


async def table_hint(call: Call) -> object:
    """A hint shares no allowance or queue with the other slow routes, as someone is waiting to move."""
    charge(call.lobby.callers.hints, call.caller)
    table, live = call.table(), call.lobby.jobs.live
    decision, coach, spot, moves = table.question(call.caller.token)
    if (own := table.own_coach()) is None:
        policy = await call.heavy_job(jobs.solve, coach, lane=live)
        given = await asyncio.wrap_future(call.lobby.jobs.hinting(partial(hint, coach, policy, spot, moves)))
    else:
        given = await call.heavy_job(type(own).hint, own, spot, tuple(moves), lane=live)
    return {"decision": decision, **given.to_json()}


async def table_review(call: Call) -> object:
    table = call.table()
    names, own = table.names_of(call.caller.token), table.own_coach()
    rounds = tuple(await call.from_ledger(ledger.rounds_of, names, own is not None))
    if own is None:
        return await call.heavy_job(review_evening, call.lobby.games, rounds)
    return await call.heavy_job(type(own).review, own, rounds)


ROUTES = [
    Route("POST", "/odds", odds, slow=True),
    Route("POST", "/chart", lambda call: call.heavy_job(jobs.chart, coach_of(call)), slow=True),
    Route("POST", "/rule-values", rule_values, slow=True),
    Route("POST", "/advice", advice, slow=True),
    Route("GET", "/tables/{code}/hint", table_hint),
    Route("GET", "/tables/{code}/review", table_review, slow=True),
]


def coach_of(call: Call, given: messages.GameFields | None = None) -> Coach:
    given = given or call.read(messages.GameFields)
    rules = call.lobby.games.rules(given.rules, given.set)
    game = call.lobby.games.of(rules)
    return game.coach_for(rules, Whole(1, game.coach.most_players(rules)).read("players", given.players))
