"""Crowded rounds at every size and in every language, judged by their geometry."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import crowds
from twentyone.text import LANGUAGES

INSPECT = (Path(crowds.__file__).with_name("legibility.js")).read_text()
SIZES = {
    "small phone": (320, 568),
    "phone": (390, 750),
    "landscape": (740, 360),
    "tablet": (768, 1024),
    "desktop": (1366, 768),
}
PHONES = {"small phone", "phone", "landscape"}
TV = {"viewport": {"width": 1920, "height": 1080}}
SETTLE = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))"
IN_EACH_LANGUAGE = f"""async ([selector, languages]) => {{
    const inspect =
        {INSPECT}
    const {{ loadLanguage }} = await import("/static/js/text.js");
    await {SETTLE};
    const found = {{}};
    for (const language of languages) {{
        await loadLanguage(language);
        await new Promise((done) => setTimeout(done));
        // Things are judged where they come to rest.
        for (const each of document.getAnimations())
            if (each.effect.getComputedTiming().endTime < Infinity) each.finish();
        found[language] = inspect(selector);
    }}
    return found;
}}"""


def faults_of(page, selector, may_scroll, languages=LANGUAGES):
    faults = []
    for language, found in page.evaluate(IN_EACH_LANGUAGE, [selector, list(languages)]).items():
        assert found["marks"] >= 8
        faults += [f"{language}: {fault}" for fault in found["faults"]]
        faults += [f"{language}: it scrolls"] * (found["scrolls"] and not may_scroll)
    return faults


def in_rotation(turn, count):
    """With two a turn, each size meets every language in three moments. A turn starts where the last one ended."""
    return [list(LANGUAGES)[(turn + step) % len(LANGUAGES)] for step in range(count)]


def catch_up(page, person):
    page.locator(f'.felt[data-version="{person.look()["version"]}"]').wait_for()
    # A celebration lies over the felt for a moment, or until a tap.
    page.evaluate(SETTLE)
    page.locator(".felt").dispatch_event("pointerdown")
    expect(page.locator(".celebration")).to_have_count(0)


@pytest.mark.parametrize(
    ("play", "people", "scrolling", "languages"),
    [
        pytest.param(crowds.banluck, 20, PHONES, 2, id="banluck", marks=pytest.mark.sample),
        pytest.param(crowds.casino, 21, PHONES, 2, id="casino", marks=pytest.mark.sample),
        pytest.param(crowds.banluck, 20, PHONES, len(LANGUAGES), id="banluck in full", marks=pytest.mark.slow),
        pytest.param(crowds.casino, 21, PHONES, len(LANGUAGES), id="casino in full", marks=pytest.mark.slow),
        pytest.param(crowds.banluck, 6, set(), len(LANGUAGES), id="family", marks=pytest.mark.slow),
    ],
)
def test_nothing_on_the_felt_is_clipped_or_covered(server, client, new_phone, play, people, scrolling, languages):
    phone, tv = new_phone(), new_phone(size=TV)
    faults, moments = [], []
    for moment, person in play(server, client, phone, people):
        if not moments:
            tv.open(f"/t/{person.code}/screen")
        moments.append(moment)
        catch_up(phone.page, person)
        for turn, (size, (width, height)) in enumerate(SIZES.items(), len(moments)):
            phone.page.set_viewport_size({"width": width, "height": height})
            found = faults_of(phone.page, ".felt", size in scrolling, in_rotation(turn, languages))
            faults += [f"{moment}, {size}, {fault}" for fault in found]
        catch_up(tv.page, person)
        found = faults_of(tv.page, ".felt", False, in_rotation(len(moments), languages))
        faults += [f"{moment}, TV, {fault}" for fault in found]
    assert moments == ["betting", "playing", "over"]
    assert not faults, "\n".join([f"{len(faults)} faults", *faults[:: len(faults) // 40 + 1]])


@pytest.mark.slow
def test_the_tv_shows_the_last_round_and_then_the_whole_closing_sheet(server, client, new_phone):
    tv = new_phone(size=TV)
    tv.page.clock.install()
    for moment, person in crowds.banluck(server, client, None):
        if moment == "betting":
            host = person
        if moment == "playing":
            host.do("end", when="now")
            tv.open(f"/t/{host.code}/screen").dock.wait_for()
    assert host.look()["table"]["phase"] == "ended"
    expect(tv.page.locator(".felt .gain")).to_have_count(20, timeout=20_000)
    expect(tv.dock).to_have_text("The evening is over")
    tv.page.evaluate(SETTLE)
    tv.page.clock.fast_forward(15_000)
    expect(tv.page.locator(".standings li")).to_have_count(20, timeout=20_000)
    assert tv.page.locator(".transfers li").count() > 9
    assert faults_of(tv.page, ".closing", False) == []


@pytest.mark.slow
def test_the_fullest_dock_can_be_read(server, client, new_phone):
    server.stack("8H TD 8D")
    (host,) = client.table("Mei", rules="macau", table=crowds.TABLE)
    host.do("add_person", name=crowds.NAMES[0], holder="Mei")
    host.do("bet", round=1, bets=[], seat="Mei")
    host.do("bet", round=1, bets=[{"box": 7, "stake": 125_000}], seat=crowds.NAMES[0])
    phone = new_phone().sit_as(host)
    phone.faces("moves")
    expect(phone.dock.locator(".lesser button")).to_have_count(4)
    for width, height in SIZES.values():
        phone.page.set_viewport_size({"width": width, "height": height})
        assert faults_of(phone.page, ".dock", False) == []
