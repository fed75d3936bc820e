"""A round goes on through reloads, a host who is away, and the loss of the signalling server."""

import json

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

# Counts the wake locks that the page holds.
WAKE_LOCKS = """window.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });"""
# The next hit reaches the host. Its answer is lost, and then the connection.
LOSE_AN_ANSWER = """{
    const createDataChannel = RTCPeerConnection.prototype.createDataChannel;
    RTCPeerConnection.prototype.createDataChannel = function (...given) {
        const channel = createDataChannel.apply(this, given);
        let deaf = false;
        channel.send = (frame) => {
            RTCDataChannel.prototype.send.call(channel, frame);
            if (window.losing && new TextDecoder().decode(frame).includes('"verb":"hit"')) deaf = true;
        };
        channel.addEventListener("message", (event) => {
            if (!deaf) return;
            window.losing = false;
            event.stopImmediatePropagation();
            if (new TextDecoder().decode(event.data).includes('"ack"')) channel.close();
        });
        return channel;
    };
}"""


@pytest.fixture
def mid_round(site, new_phone):
    """Ann holds 14 against Mei's 18, and it is her turn."""
    site.stack("TH 8D 4S TS 6C")
    mei, ann = new_phone(), new_phone()
    mei.context.add_init_script(WAKE_LOCKS)
    ann.context.add_init_script(LOSE_AN_ANSWER)
    ann.sit_down(mei.set_up("Mei").invite(), "Ann")
    mei.take_bank()
    ann.bet(10)
    mei.tap("Continue")
    ann.faces("moves")
    return mei, ann


def finish(mei, ann):
    assert ann.cards(".me") == ["10 of hearts", "4 of spades"]
    ann.hit(1)
    ann.tap("Stand")
    mei.tap("Stand")
    ann.sees("20 beats the banker's 18")
    mei.sees("You lost 10")


def test_a_round_survives_the_hosts_reload_and_a_guests(mid_round):
    mei, ann = mid_round
    mei.page.reload()
    ann.banner.wait_for()
    ann.banner.wait_for(state="detached")
    mei.page.wait_for_function("() => locks === 1")
    ann.page.reload()
    ann.faces("moves")
    finish(mei, ann)


def test_a_round_survives_the_loss_of_signalling_and_newcomers_wait_for_its_return(mid_round, network, new_phone):
    mei, ann = mid_round
    network.stop_signalling()
    mei.tap("Invite")
    mei.sees("Nobody new can join")
    mei.tap("Close")
    finish(mei, ann)
    bo = new_phone().follow(ann.page.url)
    bo.sees("cannot reach the internet service")
    network.start_signalling()
    bo.faces("joining")


def test_a_command_that_is_sent_again_counts_once(mid_round):
    mei, ann = mid_round
    ann.page.evaluate("window.losing = true")
    finish(mei, ann)
    replies = [json.loads(body) for head, body in ann.received() if head["kind"] == "table"]
    assert [reply["repeat"] for reply in replies if reply["type"] == "ack"].count(True) == 1


def test_while_the_host_is_away_the_guests_are_told_and_the_clocks_stand_still(site, new_phone):
    site.stack("TH 8D 4S TS 6C")
    site.speed = 1
    mei = new_phone().set_up("Mei", "rules=banluck&table.turn_clock=60")
    ann = new_phone().sit_down(mei.invite(), "Ann")
    mei.take_bank()
    ann.bet(10)
    mei.tap("Continue")
    ann.faces("moves")

    def clock():
        views = [json.loads(body) for head, body in ann.received() if body.startswith('{"type":"view"')]
        return views[-1]["table"]["clock"]

    mei.hide()
    expect(ann.banner).to_contain_text("The host's phone is away")
    ann.page.wait_for_timeout(1000)
    stopped_at = clock()
    ann.page.wait_for_timeout(3000)
    # A view is made for whoever comes, so this reads the clock again.
    ann.page.reload()
    ann.sees("The host's phone is away")
    mei.hide(False)
    ann.faces("moves")
    assert stopped_at - 2.5 < clock() <= stopped_at
    finish(mei, ann)
