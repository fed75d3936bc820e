"""A long answer arrives whole, and holds up nothing."""

import json

import pytest

pytestmark = pytest.mark.slow

# No table is needed for two phones to reach each other.
ANY_LINK = "#/t/BCDFG?join=" + "0" * 64
TWO_WIRES = """async () => {
    let answered;
    const sender = new Promise((resolve) => (answered = resolve));
    await friends.answerAs(table, "sender", answered);
    window.receiver = (await friends.knock(table, "sender")).wire;
    window.sender = (await sender).wire;
}"""


def test_short_messages_overtake_a_long_one_and_only_the_latest_view_waits(bare):
    page = bare(ANY_LINK)
    page.evaluate(TWO_WIRES)
    order, whole = page.evaluate(
        """async () => {
            const long = Uint8Array.from({ length: 5_000_000 }, (_, place) => place % 251);
            const order = [];
            const arrived = new Promise((resolve) => {
                receiver.onMessage = ({ kind }, body) => {
                    order.push(kind);
                    if (kind === "export") resolve(body);
                };
            });
            sender.send({ kind: "export" }, long, { patient: true });
            sender.send({ kind: "old view" }, new Uint8Array(40_000), { topic: "view" });
            sender.send({ kind: "ack" });
            sender.send({ kind: "new view" }, new Uint8Array(40_000), { topic: "view" });
            sender.send({ kind: "hint" }, new Uint8Array(1000), { patient: true });
            const body = await arrived;
            return [order, body.length === long.length && body.every((byte, place) => byte === long[place])];
        }"""
    )
    assert (order, whole) == (["new view", "ack", "hint", "export"], True)


def test_a_long_evenings_export_is_made_in_another_worker_while_moves_go_on(new_phone, bare):
    mei = new_phone().set_up("Mei", "rules=casino&table.pace=quick&table.starting_chips=5000")
    mei.tap("Menu", "Sit out")
    found = bare(mei.invite()).evaluate(
        """async () => {
            const bo = await friends.Guest.arrive(table);
            await bo.enter();
            await bo.do("join", { name: "Bo" });
            while (bo.view.version < 220 || bo.view.table.phase === "playing") {
                const reply = await (bo.playOn() ?? bo.answerTo("view"));
                if (reply.type === "refused") throw new Error(reply.text);
                await friends.pause(35);
            }
            const rounds = bo.view.table.number - 1;
            const order = [];
            const exported = bo.ask(`/tables/${table.link.code}/rounds.jsonl`).finally(() => order.push("export"));
            await friends.pause(0);
            order.push((await bo.do("sit_out")).type);
            const saved = await bo.ask(`/tables/${table.link.code}/evening.json`);
            return { rounds, text: (await exported).text, order, saved: saved.text };
        }"""
    )
    assert found["order"] == ["ack", "export"]
    assert len([json.loads(line) for line in found["text"].splitlines()]) == found["rounds"]
    assert len(found["saved"]) > 16_000, "one frame would hold it"
    assert len(json.loads(found["saved"])["evening"]["rounds"]) == found["rounds"]
    mei.tap("Ledger")
    assert mei.download("Round records")[1].decode() == found["text"]
