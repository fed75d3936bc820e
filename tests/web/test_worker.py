"""The child process that does heavy work."""

import asyncio
import os
import time

import pytest

from twentyone.core.cards import parse_cards
from twentyone.core.errors import InputError, Refusal
from twentyone.web.worker import Worker


def with_worker(use, most_waiting=2, job_seconds=60):
    async def run():
        worker = Worker(most_waiting, job_seconds, idle_seconds=60)
        try:
            return await use(worker)
        finally:
            await worker.close()

    return asyncio.run(run())


def test_work_is_done_in_another_process_once_and_a_table_never_waits_for_it():
    async def use(worker):
        assert worker.if_ready(os.getpid) is None
        child = await worker.answer(os.getpid)
        assert worker.if_ready(os.getpid) == child != os.getpid()
        assert await worker.answer(os.urandom, 16) == await worker.answer(os.urandom, 16)
        with pytest.raises(InputError, match="is not a card"):
            await worker.start(parse_cards, "ZZ")

    with_worker(use)


def test_a_full_queue_refuses_at_once():
    async def use(worker):
        waiting = [worker.start(time.sleep, 0) for _ in range(2)]
        with pytest.raises(Refusal, match="too many sums"):
            worker.start(time.sleep, 0)
        assert worker.if_ready(os.getpid) is None
        await asyncio.gather(*waiting)
        assert await worker.start(abs, -1) == 1

    with_worker(use)


def test_a_child_that_dies_fails_one_job_and_is_replaced():
    async def use(worker):
        with pytest.raises(Refusal, match="could not work that out"):
            await worker.answer(os._exit, 1)
        assert await worker.start(abs, -1) == 1

    with_worker(use)


def test_a_job_that_hangs_is_given_up():
    async def use(worker):
        with pytest.raises(Refusal, match="could not work that out"):
            await worker.start(time.sleep, 600)

    with_worker(use, job_seconds=0.2)
