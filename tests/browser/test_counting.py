"""The counting page's plans: opening a file, finding indices and bets, and keeping them."""

import json
import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, SOLVING
from tests.support.counting_page import PLAN, SINGLE_DECK, open_file, with_my_file

pytestmark = pytest.mark.slow


@pytest.fixture
def server(solving_server):
    return solving_server


def saved(phone):
    with phone.page.expect_download() as saving:
        phone.tap("Save")
    return saving.value.path().read_text(encoding="utf-8")


def test_indices_and_bets_are_found_saved_printed_and_kept_apart_for_each_choice(new_phone):
    me = new_phone(size=DESKTOP).open("/counting?rules=vegas")
    me.page.get_by_role("spinbutton", name="Plays to learn").fill("2", timeout=SOLVING)
    me.tap("Find my indices")
    expect(me.page.get_by_role("progressbar")).to_be_visible()
    expect(me.page.locator(".ranked tbody th")).to_have_text(["15 v 10", "16 v 10"], timeout=SOLVING)
    expect(me.page.locator(".grids .index")).to_have_count(2)

    me.tap("Bets")
    me.page.get_by_role("spinbutton", name="Minimum bet").fill("500")
    me.tap("Find my bets")
    me.sees("“Minimum bet” (500) is above “Maximum bet” (200).")
    me.errors.clear()
    me.page.get_by_role("spinbutton", name="Minimum bet").fill("10")
    me.page.get_by_role("switch", name="Choose my plays too").uncheck()
    me.tap("Find my bets")
    expect(me.page.locator(".headline")).to_contain_text("These bets win", timeout=SOLVING)
    assert re.search(r"(?s)insurance = 3.*hard 16 v T: stand from 0.*\[bets\].*= 200", saved(me))
    me.page.get_by_role("spinbutton", name="Maximum bet").fill("150")
    expect(me.page.locator(".steps .chosen b").last).to_have_text("150", timeout=SOLVING)

    me.page.get_by_role("combobox", name="System").select_option("ko")
    expect(me.page.locator(".printable")).to_have_count(0)
    me.page.get_by_role("combobox", name="System").select_option("hi-lo")
    me.page.reload()
    me.page.emulate_media(media="print")
    expect(me.page.locator(".steps")).to_be_visible()
    expect(me.page.locator(".card-tags:visible")).to_have_count(1)
    expect(me.page.locator(".finder")).to_be_hidden()


def test_a_link_with_ban_luck_rules_says_why_they_are_not_used(new_phone):
    me = new_phone().open("/counting?rules=xidach")
    me.sees("there is nothing to count")
    expect(me.page.get_by_role("combobox", name="Game")).to_have_value("casino")


FOUND = {
    "indices": {"plays": [], "insurance_gain": 0.001, "flat": True, "changed": True},
    "ramp": {
        **dict.fromkeys(("win_per_hour", "deviation_per_hour", "hours_needed", "score"), 20),
        **dict.fromkeys(("win_per_hour_error", "deviation_per_hour_error", "hours_needed_error", "score_error"), 1),
        "risk_of_ruin": 0.04,
        "risk_of_ruin_error": 0.001,
        "risk": 0.05,
        "beatable": True,
        "safe": True,
        "best_score": 42,
        "best_score_error": 1,
        "bankroll": 20_000,
        "bankroll_needed": 18_000,
        "rounds_per_hour": 100,
        "rounds": 10**8,
    },
}


class Searches:
    """Stands in for the two searches, which take minutes, and answers each when told to."""

    def __init__(self, phone):
        self.page, self.waiting = phone.page, []
        phone.page.route(re.compile("/api/counting/(indices|ramp)$"), lambda route: self.waiting.append(route))

    def asked(self):
        deadline = time.monotonic() + SOLVING / 1000
        while not self.waiting:
            assert time.monotonic() < deadline, "no search was asked for"
            self.page.wait_for_timeout(20)
        request = self.waiting[0].request
        return request.url.rsplit("/", 1)[1], request.post_data_json

    def answer(self, count, **more):
        what, _ = self.asked()
        self.waiting.pop(0).fulfill(json={**FOUND[what], "count": count, **more})


def test_a_file_that_is_opened_again_replaces_what_a_search_made_of_it(new_phone):
    me = with_my_file(new_phone())
    searches = Searches(me)
    me.tap("Find my indices")
    searches.answer('system = "hi-lo"\ninsurance = 7')
    me.sees("Insure from +7 up.")
    open_file(me, PLAN + b'\n4 = "2x50"')
    me.sees("Insure from +3 up.")
    assert "insurance = 3" in saved(me)
    me.tap("Bets", "Find my bets")
    assert searches.asked()[1]["boxes"] == 2
    searches.answer('system = "hi-lo"', steps=[{"count": 0, "bet": 1000}], betting=[])
    me.sees("These bets win")
    expect(me.page.get_by_role("spinbutton", name="Most boxes")).to_have_value("2")


def test_a_search_waits_for_the_one_before_it_and_outlasts_another_choice(new_phone):
    me = with_my_file(new_phone())
    searches = Searches(me)
    me.tap("Bets", "Find my bets")
    assert searches.asked()[0] == "ramp"
    me.tap("Indices", "Find my indices")
    me.sees("This starts once your bets are found.")
    me.page.get_by_role("combobox", name="System").select_option("ko")
    me.sees("The count starts at 0. Bet and play by the running count.")
    searches.answer("")
    me.page.get_by_role("combobox", name="System").select_option("file")
    with_bets = 'system = "hi-lo"\n[bets]\n0 = 10\n2 = 77'
    searches.answer(with_bets)
    what, body = searches.asked()
    assert (what, body["count"]) == ("indices", with_bets)


def test_my_bets_follow_as_i_type_and_a_refusal_comes_beside_its_field(new_phone):
    me = with_my_file(new_phone())
    searches, bankroll = Searches(me), me.page.locator("[data-field=bankroll]")
    me.tap("Bets")
    me.page.get_by_text("Other players, boxes, tables").click()
    me.page.get_by_role("spinbutton", name="Most boxes").fill("2")
    me.tap("Find my bets")
    steps = [{"count": 0, "bet": 1000, "boxes": 1}, {"count": 2, "bet": 5000, "boxes": 2}]
    leave = {"code": "counting.betting.leave", "params": {"count": "−1"}}
    searches.answer('system = "hi-lo"', steps=steps, betting=[leave])
    expect(me.page.locator(".steps b")).to_have_text(["10", "2 × 50"])
    me.sees("Go to a fresh shoe when the count is below −1.")

    bankroll.get_by_role("spinbutton").fill("9000")
    assert searches.asked()[1].items() >= {"bankroll": 9000, "boxes": 2, "deal": False}.items()
    for typed in ("8000", "7000"):
        bankroll.get_by_role("spinbutton").fill(typed)
    expect(me.page.locator(".headline")).to_have_text("These bets win 20 an hour on average.")
    assert (me.page.get_by_role("progressbar").count(), len(searches.waiting)) == (0, 1)
    searches.answer("", win_per_hour=9)
    assert searches.asked()[1]["bankroll"] == 7000
    place = bankroll.bounding_box()["y"]
    staying = {"table_hop": True, "leave": None, "hop_minutes": 5}
    searches.answer('system = "hi-lo"', win_per_hour=7, steps=steps[:1], betting=[], **staying)
    me.sees("Leaving a shoe does not pay")
    expect(bankroll).to_contain_text("Bet up to 10, and win 7 an hour.")
    assert bankroll.bounding_box()["y"] == pytest.approx(place, abs=2)

    me.page.unroute_all()
    me.page.get_by_role("spinbutton", name="Minimum bet").fill("500")
    expect(me.page.locator("[data-field=min_bet]")).to_contain_text("(500) is above", timeout=SOLVING)
    me.sees("These bets win 7 an hour")
    me.errors.clear()


def test_the_forms_take_decimals_as_they_are_typed(new_phone):
    me = with_my_file(new_phone())
    searches = Searches(me)
    me.page.get_by_text("Shoe and files").click()
    me.tap("Bets")
    typing = {"Shoe dealt": "62.5", "Risk of ruin": "0.05", "Chip": "2.50", "Minimum bet": "7.5", "Rounds an": "80.5"}
    for name, text in typing.items():
        field = me.page.get_by_role("spinbutton", name=re.compile(f"^{name}"))
        field.clear()
        field.press_sequentially(text)
        expect(field).to_have_value(text)
    assert me.page.locator("input:invalid").count() == 0
    assert me.clipped_numbers() == []
    me.tap("Find my bets")
    sent = [searches.asked()[1][name] for name in ("penetration", "risk", "chip", "min_bet", "rounds_per_hour")]
    assert sent == pytest.approx([0.625, 0.0005, 2.5, 7.5, 80.5])


def test_the_front_page_leads_back_to_my_rules_and_my_plan(new_phone):
    me = with_my_file(new_phone())
    me.open("/").page.get_by_role("button", name="Counting").click()
    expect(me.page).to_have_url(me.origin + SINGLE_DECK)
    me.sees("Insure from +3 up.")
    expect(me.open("/counting?rules=casino").page.get_by_role("combobox", name="Game")).to_have_value("casino")


@pytest.mark.parametrize("page", ["/drills", "/odds"])
def test_the_other_study_pages_keep_their_rules_too(new_phone, page):
    me = new_phone().open(SINGLE_DECK.replace("/counting", page))
    me.page.locator(".grids").wait_for()
    expect(me.open(page).page).to_have_url(me.origin + SINGLE_DECK.replace("/counting", page))


def test_the_plans_and_progress_that_a_released_page_stored_still_open(new_phone):
    me = new_phone().open()
    stored = json.loads(Path(__file__).with_name("released_phone.json").read_text(encoding="utf-8"))
    me.page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    me.open(SINGLE_DECK).sees("These bets win 235.04 an hour")
    expect(me.page.locator(".steps b")).to_have_text(["10", "195", "200"])
    assert "SCORE" not in me.page.locator(".printable").inner_text()
    assert re.search(r"(?s)insurance = 2.*hard 15 v T: stand from 2.*0 = 195", saved(me))
    me.tap("Indices")
    expect(me.page.locator(".ranked tbody th")).to_have_text(["16 v 10", "15 v 10"])
    me.page.get_by_role("combobox", name="System").select_option("file")
    me.sees("Insure from +3 up.")
    me.tap("Drills")
    me.sees(re.compile("Answers so far: 2.*still to come back: 2"))
    expect(me.open(SINGLE_DECK.replace("counting", "drills")).page.locator("td.learnt-wrong")).to_have_count(1)


def test_i_choose_between_two_ramps_beside_the_games_score(new_phone, audit):
    me = with_my_file(new_phone(painted=True, viewport={"width": 320, "height": 568}))
    searches, start = Searches(me), 'system = "hi-lo"\n[bets]\n0 = 10\n'

    def steps(*bets):
        return [{"count": count, "bet": 100 * bet} for count, bet in enumerate((10, *bets))]

    me.tap("Find my indices")
    searches.answer('system = "hi-lo"')
    me.sees("Never insure.")
    me.tap("Bets", "Find my bets")
    assert (searches.asked()[1]["top"], searches.asked()[1]["objective"]) == (20, "win")
    graded = {"objective": "score", "win_per_hour": 16, "count": start + "1 = 20\n2 = 60", "steps": steps(20, 60)}
    searches.answer(start + "1 = 60", objective="win", steps=steps(60), alternative=FOUND["ramp"] | graded)
    me.sees("The game's SCORE is 42")
    expect(me.page.locator(".steps tbody tr")).to_have_text(["0 or less1010", "+16020", "+2 or more6060"])
    audit(me, "two ramps")
    assert me.page.evaluate("document.documentElement.scrollWidth") == 320
    for name, win, bet in (("Best-proportioned", 16, 20), ("Most win", 20, 60), ("Best-proportioned", 16, 20)):
        me.page.get_by_role("radio", name=re.compile(f"^{name}")).check()
        me.sees(f"These bets win {win} an hour")
        assert f"\n1 = {bet}\n" in saved(me) + "\n"
    me.page.reload()
    me.tap("Find my bets")
    assert searches.asked()[1]["objective"] == "score"


@pytest.mark.parametrize("comments", [1, 1500])
@pytest.mark.both_hosts
def test_a_file_brings_its_game_and_is_saved_with_its_comments(new_phone, comments):
    me = new_phone().open(SINGLE_DECK)
    me.page.locator(".finder").wait_for()
    mine = "# 星期五打牌\n" * comments + 'system = "hi-lo"\nrules = "vegas"\npenetration = 0.625\n'
    mine += 'plays = ["15 v T: surrender from 0"] # Fab 4\n\n[set]\ndecks = 2\n'
    open_file(me, mine.encode())
    me.sees("The file's rules replace those that you had chosen: Vegas blackjack · Decks: 2.")
    me.sees("The file deals 62.5% of the shoe, in place of 75%.")
    expect(me.page).to_have_url(me.origin + "/counting?rules=vegas&decks=2")
    expect(me.page.locator(".grids td:has(.index)")).to_have_text(["RHH<0"])
    assert saved(me) == mine

    me.page.get_by_text("Shoe and files").click()
    me.page.get_by_role("spinbutton", name="Shoe dealt").fill("80")
    me.sees("Your file was made for other rules, or another depth of shoe.")
    assert "penetration = 0.8\n" in saved(me)


def test_a_second_file_with_no_system_takes_the_first_ones(new_phone):
    me = with_my_file(new_phone())
    open_file(me, b"insurance = 4")
    me.sees("Insure from +4 up.")
    me.sees("read as Hi-Lo")


def test_no_count_beats_a_continuous_shuffler_in_my_language(new_phone):
    me = new_phone(locale="zh-CN").open(SINGLE_DECK)
    me.page.locator(".finder").wait_for()
    open_file(me, b'system = "hi-lo"\npenetration = 0')
    for tab in ("注码", "指数"):
        me.tap(tab)
        me.sees("没有哪种算法赢得了循环洗牌机")
        expect(me.page.locator(".finder")).to_have_count(0)
