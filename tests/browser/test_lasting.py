"""The page "Will my money last?", and its line on the set-up form."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import Phone
from tests.support.site import Site


@pytest.fixture
def server(solving_server):
    return solving_server


def field(phone, name):
    return phone.page.get_by_role("textbox", name=name)


@pytest.mark.both_hosts
def test_the_question_in_blackjack(new_phone, audit):
    me = new_phone().open("/trip?rules=vegas&surrender=false&dealer_hits_soft_17=true")
    legend = me.page.locator(".legend")
    field(me, "Hours").fill("2.8")
    me.page.get_by_text("More choices").click()
    field(me, "My goal").fill("1,000")
    me.sees("280 rounds at 25, with best play · Leaving at 1,000")
    expect(me.page.locator(".verdict strong")).to_have_text(re.compile(r"The chance that your chips last is 6[567]%"))
    expect(legend).to_contain_text(re.compile(r"Reach the goal2[678]%"))
    assert 33 <= me.page.locator("circle.end-broke").count() <= 35

    me.page.get_by_text("Does a betting system help?").click()
    me.page.get_by_role("radio", name="Martingale").check()
    expect(legend).to_contain_text(re.compile(r"Reach the goal4[678]%.*Go broke5[234]%"))
    me.sees(re.compile("At most one in twenty ends with more than 1,[01]"))
    expect(me.page.locator(".graph")).to_be_in_viewport(ratio=1)
    audit(me, "trip")

    field(me, "Hours").fill("0.1")
    field(me, "My bet").fill("10")
    field(me, "My goal").fill("２，０００")
    me.page.get_by_role("radio", name="The same bet").check()
    me.tap("How much is safe to bet?")
    me.sees("To bet 10, bring about")
    expect(me.page.locator(".verdict")).to_contain_text(re.compile(r"last is over 99%\..*you lose 0\.\d"))
    assert me.page.locator("header h1").bounding_box()["height"] < 44
    me.page.reload()
    field(me, "My goal").fill("400")
    me.sees("“My goal” must be more than “My chips”")
    me.page.get_by_role("combobox", name="Language").select_option("zh-Hant")
    expect(me.page.locator(".verdict")).to_contain_text("「我的目標」")
    me.errors.clear()


def test_the_question_in_ban_luck_from_the_front_page_and_from_the_set_up(new_phone, audit):
    me = new_phone().open()
    me.page.get_by_role("button", name="Will my money last?").click()
    verdict = me.page.locator(".verdict")
    expect(verdict).to_contain_text(re.compile(r"last is (69|70|71)%.*break even.*6 people take turns to bank", re.S))
    field(me, "My bet").fill("2x")
    expect(verdict).to_have_text("“My bet” needs a number above 0, with at most two decimals")
    field(me, "My bet").fill("2,000,000,000")
    expect(verdict).to_have_text("“My bet” must be under 1,000,000,000")

    me.open().tap("Real cards")
    line = me.page.locator(".lasting")
    expect(line).to_contain_text(re.compile(r"Betting 1over 99%Betting 20(78|79|80|81|82)%"))
    me.page.get_by_role("switch", name="One banker all night").click()
    me.page.get_by_role("spinbutton", name="First stake").fill("25")
    expect(line).to_contain_text(re.compile(r"Betting 25\d+%Betting 500\d+%120 rounds.*you bank all night"))
    chance = re.search(r"\d+%", line.inner_text())[0]
    assert 45 < int(chance[:-1]) < 55
    audit(me, "set-up")
    me.tap("Try other bets")
    expect(verdict).to_contain_text(re.compile(f"last is {chance}.*you bank all night", re.S))
    me.tap("How much is safe to bet?")
    me.sees(re.compile(r"With 500 chips, bet up to about [67]"))

    me.page.go_back()
    me.tap("On the phones")
    me.page.get_by_role("spinbutton", name="Highest bet").fill("50")
    expect(line).to_contain_text(re.compile(f"Betting 25{chance}Betting 50[23]\\d%"))


@pytest.mark.slow
def test_the_app_fetches_no_numpy_for_real_cards_until_it_is_asked(built_site, browser):
    with Site(built_site) as site:
        me = Phone(browser, site, painted=False, service_workers="block").open()
        me.tap("Real cards")
        me.button("Will they last the evening?").wait_for()
        me.page.wait_for_timeout(1000)
        assert not [path for path in site.asked if "numpy" in path]
        me.tap("Will they last the evening?")
        me.sees("over 99%")
        assert [path for path in site.asked if "numpy" in path]
        me.context.close()
