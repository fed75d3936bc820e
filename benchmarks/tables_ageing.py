"""What a move costs early in an evening, and thousands of rounds later."""

import asyncio
import time

from tables_load import percentile_ms
from tables_party import GAMES, Json, Party
from tables_server import Server

EARLY_ROUND = 5
ROUNDS_TIMED = 40


async def compare(young: Server, old: Server, late_round: int, seed: int) -> Json:
    """Each server has its own database. Their moves are timed by turns, so that noise falls on both alike."""
    pairs = [(Party(young, number, seed), Party(old, number, seed)) for number in range(len(GAMES))]
    await asyncio.gather(*(_play_to(early, EARLY_ROUND) for early, _ in pairs))
    await asyncio.gather(*(_play_to(late, late_round) for _, late in pairs))
    report: Json = {"early_round": EARLY_ROUND, "late_round": late_round}
    for early, late in pairs:
        times: dict[str, list[float]] = {"early": [], "late": []}
        while early.table["number"] < EARLY_ROUND + ROUNDS_TIMED:
            for age, party in (("early", early), ("late", late)):
                move, sent = party.next_move(), time.perf_counter()
                await party.play(move)
                times[age].append(party.last_view_at - sent)
        for age, seconds in times.items():
            report[f"{early.game}_{age}_p50_ms"] = percentile_ms(seconds, 50)
            report[f"{early.game}_{age}_mean_ms"] = round(1000 * sum(seconds) / len(seconds), 2)
    for pair in pairs:
        await asyncio.gather(*(party.disconnect() for party in pair))
    for age, server in (("early", young), ("late", old)):
        server.kill()
        report[f"{age}_server_memory_mb"] = server.peak_mb
    return report


async def _play_to(party: Party, number: int) -> None:
    await party.sit_down()
    while party.table["number"] < number:
        await party.play(party.next_move())
