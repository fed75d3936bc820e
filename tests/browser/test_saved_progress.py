"""Drill progress and counting plans, carried in a file."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import SOLVING
from tests.support.evenings import SAMPLE, choose_file, saved_by

pytestmark = pytest.mark.slow

SAVE, OPEN = "Save my progress", "Open saved progress"
# As the first version to save one wrote it. It holds what `KEPT` does.
PROGRESS = Path(__file__).with_name("saved_progress.json")
DRILLS, PLAN = 'drills.["casino",[],1]', 'counting.work.["vegas",[],0.75,"system = \\"ko\\""]'
KEPT = {
    DRILLS: {"hard 8 2": {"seen": 3, "streak": 3, "owed": 0}, "hard 12 4": {"seen": 1, "streak": 0, "owed": 0.1}},
    PLAN: {"count": 'system = "ko"\ninsurance = 3', "indices": {"plays": [], "insurance_gain": 0.001, "flat": True}},
    "counting.answers.running": {"answers": [[1000, 1, 0.5], [3000, 0, 0.7]]},
    "counting.limits": {"bankroll": 5000},
}
PREFIX = "(location.hash ? `twentyone:${location.pathname}:` : 'twentyone.')"


@pytest.fixture
def server(solving_server):
    return solving_server


def keep(phone, kept):
    write = f"(kept) => kept.forEach(([name, text]) => localStorage.setItem({PREFIX} + name, text))"
    phone.page.evaluate(write, [[name, json.dumps(value)] for name, value in kept.items()])


def kept(phone):
    read = f"(names) => names.map((name) => JSON.parse(localStorage.getItem({PREFIX} + name)))"
    return dict(zip(KEPT, phone.page.evaluate(read, list(KEPT)), strict=True))


def at_the_drills(phone):
    phone.open("/drills?rules=casino").page.get_by_text("Known: 0 of").wait_for(timeout=SOLVING)
    return phone


def test_progress_goes_to_another_phone_without_any_token(new_phone):
    old, new = at_the_drills(new_phone()), at_the_drills(new_phone())
    keep(old, KEPT | {"token.BCDFG": "secret", "key": "secret"})
    file = saved_by(old, SAVE)
    assert b"secret" not in file
    choose_file(new, OPEN, file)
    new.sees("Known: 1 of")
    assert kept(new) == KEPT
    choose_file(new, OPEN, PROGRESS.read_bytes())
    new.sees("nothing new to add")


@pytest.mark.both_hosts
def test_both_sides_progress_is_kept_and_a_plan_is_replaced_only_if_i_say_so(new_phone):
    me, cell = at_the_drills(new_phone()), {"seen": 2, "streak": 2, "owed": 0}
    my_plan = KEPT[PLAN] | {"count": 'system = "ko"'}
    answers = {"counting.answers.running": {"answers": [[2000, 1, 0.6]]}}
    keep(me, {DRILLS: {"hard 8 2": cell, "hard 12 4": cell}, PLAN: my_plan, **answers})
    for choice, plan in (("Keep this device's", my_plan), ("Use the file's", KEPT[PLAN])):
        choose_file(me, OPEN, PROGRESS.read_bytes())
        me.sees("1 counting plan in the file differs")
        me.tap(choice)
        expect(me.sheet).to_have_count(0)
        now = kept(me)
        assert (now[PLAN], now[DRILLS]) == (plan, KEPT[DRILLS] | {"hard 12 4": cell})
        assert [time for time, *_ in now["counting.answers.running"]["answers"]] == [1000, 2000, 3000]


def test_a_bad_file_or_a_full_browser_changes_nothing(new_phone):
    me, file = at_the_drills(new_phone()), PROGRESS.read_bytes()
    me.page.evaluate("""() => {
        const setItem = Storage.prototype.setItem;
        Storage.prototype.setItem = function (name, value) {
            if (value.includes("insurance")) throw new DOMException("", "QuotaExceededError");
            setItem.call(this, name, value);
        };
    }""")
    for data, cause in (
        (SAMPLE, "not saved progress"),
        (file[:-9], "cut short"),
        (file.replace(b"5000", b"6000"), "changed or damaged"),
        (file.replace(b'"format":1', b'"format":2'), "newer twentyone"),
        (file, "no room"),
    ):
        choose_file(me, OPEN, data)
        me.sees(cause)
    assert set(kept(me).values()) == {None}
