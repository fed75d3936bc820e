"""A table under random comings, goings, timeouts, restarts and nonsense.

Hypothesis draws every choice, through `luck`, so a failure shrinks to a short story. The shuffles come of one seed.
"""

import json
import random
import re
import sys
from collections import Counter

import pytest
from hypothesis import note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.support.referee import referee
from tests.support.strategies import random_rules
from tests.support.table_commands import JUNK, NOISE, any_command
from tests.support.table_party import Party, as_json, every_message, reopened, saved_file, words
from tests.support.table_secrets import hidden_places, stored_round
from twentyone.core.errors import Refusal
from twentyone.games import GAMES
from twentyone.records.reading import read_record
from twentyone.records.record import Record

PHONES = ("Mei", "Bo", "Cy", "Di", "Ed", "tablet")
CARD = re.compile(r"\b[A2-9TJQK][SHDC]\b")
EVENTS = Counter(play_on=14, anything=8, time_passes=4, come_or_go=2, move_a_seat=2, repeat=1, nonsense=2, restart=1)
EVENTS.update(rename=1, leave=1, shift=3)
WAYS = {"in turn": {}, "together": {"drawing": "together"}, "shared": {}, "real": {"cards": "real", "bots": 0}}
LUCK = st.randoms(use_true_random=False)


class AnyEvening(RuleBasedStateMachine):
    """A subclass gives `game`, the `way` of playing it, and `reached` to count what its runs got to do."""

    party = checked = None

    @initialize(data=st.data(), luck=LUCK, shuffles=st.integers(0, 2**32), survivor=st.integers(0, len(PHONES)))
    def set_up(self, data, luck, shuffles, survivor):
        rules = data.draw(random_rules(self.game))
        table = {
            "bots": luck.choice([0, 0, 1, 5]),
            "turn_clock": luck.choice([0, 5]),
            "starting_chips": luck.choice([500, 20]),
            "bank_rounds": luck.choice([1, 2, 0]),
            "penetration": luck.choice([75, 0, 100]),
            "wait_for_banker": luck.choice([False, True]),
            **WAYS[self.way],
        }
        note(f"# {table}")
        self.party = Party(rules.preset, "Mei Bo Cy", rng=random.Random(shuffles), house=rules.house_rules(), **table)
        self.done, self.hands_seen, self.phones, self.survivor = [], {}, {}, survivor
        self.won, self.rounds_refereed, self.scores, self.former, self.stakes = Counter(), 0, {}, {}, {}
        self.tables_then, self.entries, self.last_bets, self.showing, self.dealt = {}, {}, {}, {}, None
        if self.way in ("shared", "real"):
            self.party.send("Mei", "hand_seat", name="Cy", holder="Bo")
            self.party.send("Mei", "add_person", name="Po")

    # One rule with its own weights: with a rule for each event, Hypothesis would seldom get through a round.
    @rule(event=st.sampled_from(list(EVENTS.elements())), luck=LUCK)
    def step(self, event, luck):
        self.luck = luck
        getattr(self, event)()

    def offer(self, phone, command, owner=False):
        """Nothing but a `Refusal` may come of it, and that must change nothing."""
        party, before = self.party, self.party.snapshot()
        data = command if isinstance(command, bytes) else json.dumps(command).encode()
        note(f"# {phone} sends {data[:200]}")
        table, sender, claims = party.public, party.view(phone)["you"], party.view(phone, owner)["claims"]
        try:
            acted = party.send_bytes(phone, data, owner)
        except Refusal as refusal:
            reason = as_json(refusal.message)
        else:
            if acted:
                self.done.append((phone, data))
                self.reached[json.loads(data)["type"]] += 1
                self.take_note(json.loads(data), table, sender)
                self.note_who_may_see(json.loads(data), phone, claims)
                self.all_is_well()
            return
        assert party.snapshot() == before
        assert "secret-" not in words(reason)
        assert not CARD.search(words(reason))

    def take_note(self, command, table, sender):
        """Keep a score of our own, by each person's first name."""
        first = self.first_name
        # Someone who has gone may still owe a forfeit, and the view no longer has their stake.
        self.stakes |= {first(each["name"]): each["stake"] for each in (table["score"] or {}).get("stakes", ())}
        if command["type"] == "rename":
            self.former[command["name"]] = first(command.get("seat") or sender["name"])
        elif command["type"] == "bet" and command["bets"]:
            holders = {each["box"]: first(each["name"]) for each in (table["casino"] or {}).get("holders", ())}
            me = first(command.get("seat") or sender["name"])
            made = {(each.get("box", 1), each["stake"], holders.get(each.get("box"), me)) for each in command["bets"]}
            self.last_bets.setdefault(me, {})[table["number"]] = made
        elif command["type"] in ("score", "forfeit"):
            number = command["round"]
            playing = [first(seat["name"]) for seat in table["seats"] if seat["status"] == "playing"]
            then = self.tables_then.setdefault(number, (first(table["bank"]["banker"]), playing, dict(self.stakes)))
            self.scores[number] = self.expected_score(command, *then)
            self.entries[number] = command
            if number == table["number"]:
                self.stakes |= {first(line["player"]): line["stake"] for line in command.get("results", ())}
            self.reached["corrections"] += number < table["number"]

    def expected_score(self, command, bank, playing, stakes):
        """Who pays, and what each gains, by the table as it was when the round was first entered."""
        first = self.first_name
        if command["type"] == "score":
            return bank, {first(line["player"]): line["stake"] * line["times"] for line in command["results"]}
        payer, stakes = first(command["payer"]), self.stakes | stakes
        paid = [first(command["payee"])] if command.get("payee") else [name for name in playing if name != payer]
        return payer, {name: command.get("amount") or stakes[payer if name == bank else name] for name in paid}

    def note_who_may_see(self, command, phone, claims):
        """A hand goes to a new device only by the word of one that may see it."""
        if command["type"] == "show_seat":
            self.showing[phone] = command["name"] and self.first_name(command["name"])
        elif command["type"] == "answer_claim" and command["approve"] and self.dealt:
            name = next(claim["name"] for claim in claims if claim["number"] == command["claim"])
            if self.phone_of(name) == phone and phone in self.dealt["to"].get(name, ()):
                self.dealt["to"][name].add(self.holders_of_seats()[name])
            else:
                self.reached["moved unseen"] += name in self.dealt["to"]

    def holders_of_seats(self):
        views = zip(PHONES, self.party.views(*PHONES), strict=True)
        held = {p: (view["device"] or {"seats": [view["you"]["name"]]})["seats"] for p, view in views if view["you"]}
        return {name: phone for phone, names in held.items() for name in names}

    def first_name(self, name):
        return self.former.get(name, name)

    def phone_of(self, name):
        return self.phones.get(name)

    def play_on(self):
        party, luck, table = self.party, self.luck, self.party.public
        name = luck.choice(table["waiting"] or [table["host"]])
        phone = self.phone_of(name)
        if phone is not None and party.view(phone)["device"]:
            self.offer(phone, party.command("show_seat", name=name))
        if phone is None:
            party.wait(3)
        elif table["score"]:
            players = [each["name"] for each in table["score"]["stakes"] if each["name"] != table["bank"]["banker"]]
            results = [{"player": each, "stake": 200, "times": luck.choice([1, -1, 0, 2.5])} for each in players]
            number = luck.choice([table["number"]] * 2 + [luck.randint(1, table["number"])])
            self.offer(phone, party.command("score", round=number, results=results[: luck.choice([9, 1, 0])]))
        elif decision := party.decision(phone):
            offer = luck.choice([offer for offer in decision["offers"] if not offer["refusal"]])
            fields = {"verb": offer["verb"], "target": luck.choice(offer["targets"] or [None])}
            amount = luck.randint(offer["least"], offer["most"]) or None
            self.offer(phone, party.command("move", decision=decision["id"], amount=amount, **fields))
        elif table["bank"] and table["bank"]["banker"] == name:
            self.offer(phone, party.command("deal" if table["bank"]["ready"] else "bank_ready"))
        elif party.seat(name)["chips"] < 1000:
            self.offer(phone, party.command("rebuy", rebuys=party.seat(name)["rebuys"]))
        else:
            own = [box for box, holder in party.holders.items() if holder == name]
            box = luck.choice([*own, *own, *party.holders, 4])
            self.offer(phone, party.command("bet", bets=[{"stake": luck.randint(100, 1000), "box": box}]))

    def anything(self):
        table = self.party.public
        phone = self.luck.choice([*PHONES, None, *[self.phone_of(table["host"])] * 6])
        self.offer(phone, any_command(self.party, table, self.luck), owner=self.luck.randint(1, 5) == 5)

    def time_passes(self):
        seconds = self.luck.choice([0.5, 3, 16, 61, 301])
        note(f"# {seconds} seconds pass")
        self.party.wait(seconds)

    def come_or_go(self):
        phone = self.luck.choice(PHONES)
        if phone in self.party.online:
            note(f"# {phone} goes offline")
            self.party.disconnect(phone)
        else:
            self.party.connect(phone)
            self.offer(phone, self.party.command("join", name=self.luck.choice(["Mei", phone])))

    def move_a_seat(self):
        party, phone, table = self.party, self.luck.choice(PHONES), self.party.public
        name = self.luck.choice([seat["name"] for seat in reversed(table["seats"]) if not seat["bot"]])
        approver = self.phone_of(self.luck.choice([table["host"], table["host"], name]))
        if self.luck.randint(1, 3) == 3:
            self.offer(phone, party.command("leave"))
        elif spare := [each for each in PHONES if each not in self.phones.values()]:
            party.connect(phone := spare[-1])
        if approver != self.phone_of(name):
            note(f"# {name}'s phone is lost")
            party.disconnect(self.phone_of(name))
        self.offer(phone, party.command("claim_seat", name=name))
        for claim in party.view(phone)["claims"]:
            self.offer(approver, party.command("answer_claim", claim=claim["number"], approve=True))

    def rename(self):
        self.offer(self.luck.choice(PHONES), self.party.command("rename", name=self.luck.choice(["Gu", "Yi", "Bo"])))

    def leave(self):
        name = self.luck.choice(self.party.public["seats"])["name"]
        self.offer(self.phone_of(name), self.party.command("leave", seat=name))

    def shift(self):
        """Someone changes their box or, with real cards, their stake or a forfeit."""
        party, luck, table = self.party, self.luck, self.party.public
        name = luck.choice(table["seats"])["name"]
        if not table["score"]:
            self.offer(self.phone_of(name), party.command("claim_box", box=luck.randint(1, 7)))
        elif luck.choice([False, True]):
            self.offer(self.phone_of(table["host"]), party.command("bet", seat=name, bets=[{"stake": 700}]))
        else:
            self.offer(self.phone_of(table["host"]), party.command("forfeit", payer=name))

    def repeat(self):
        if self.done:
            before = self.party.snapshot()
            assert not self.party.send_bytes(*self.luck.choice(self.done))
            assert self.party.snapshot() == before

    def nonsense(self):
        luck, table = self.luck, self.party.public
        command = any_command(self.party, table, luck)
        command[luck.choice([*command, "extra"])] = luck.choice(JUNK)
        self.offer(self.phone_of(table["host"]), luck.choice([command, command, luck.choice(NOISE)]))

    def restart(self):
        for phone in PHONES:
            if self.party.view(phone)["device"]:
                self.offer(phone, self.party.command("show_seat", name=None))
        before = self.party.views(*PHONES)
        self.party.restart()
        after = self.party.views(*PHONES)
        for key in ("version", "round", "you", "claims"):
            assert [view[key] for view in after] == [view[key] for view in before]

    @invariant()
    def all_is_well(self):
        # Most refusals and short waits change nothing, and `offer` has seen to that.
        if self.checked != (now := (self.party.table.state.version, frozenset(self.party.online))):
            self.checked = now
            self.nothing_leaks_and_every_message_renders()
            self.the_ledger_sums_to_zero_and_equals_the_balances()
            self.a_repeated_bet_is_the_same_or_says_how_it_differs()

    @invariant()
    def correcting_an_entry_to_itself_changes_nothing(self):
        party, table = self.party, self.party.public
        host = self.phone_of(table["host"])
        if not (self.entries and table["score"] and table["phase"] != "ended" and host):
            return

        def facts():
            now = party.public
            return party.report, now["bank"], now["score"], now["notices"], now["number"]

        # A different one at each step, under the names that it was first sent with.
        before, entry = facts(), [*self.entries.values()][party.table.state.version % len(self.entries)]
        party.send(host, entry["type"], **{key: each for key, each in entry.items() if key not in ("type", "id")})
        assert facts() == before
        self.reached[f"{entry['type']} corrected to itself"] += 1

    def a_repeated_bet_is_the_same_or_says_how_it_differs(self):
        first, table = self.first_name, self.party.public
        for view in self.party.views(*PHONES):
            you = view["you"]
            if table["score"] or not you or not you["repeat"] or (me := first(you["name"])) not in self.last_bets:
                continue
            holders = {box: first(name) for box, name in self.party.holders.items()}
            offered = {(bet["box"], bet["stake"], holders.get(bet["box"], me)) for bet in you["repeat"]["bets"]}
            kept = {(bet["box"], bet["stake"]) for bet in you["last_bets"]}
            # Of all that this person has sent, the bets that the table kept. Ban-Luck has one box.
            sent = [{(b if holders else 1, *rest) for b, *rest in made} for made in self.last_bets[me].values()]
            last = [made for made in sent if {each[:2] for each in made} == kept]
            if last:
                assert offered == last[-1] or you["repeat"]["changes"]
                assert {on for *_, on in offered} <= {on for *_, on in last[-1]}
                self.reached["repeats that differ"] += offered != last[-1]

    def nothing_leaks_and_every_message_renders(self):
        live = stored_round(self.party)
        dealt = [str(card) for card in Record.of(GAMES.of(live.rules), live).cards] if live else []
        views = dict(zip((*PHONES, None), self.party.views(*PHONES, None), strict=True))
        held = {
            phone: (view["device"] or {"seats": [view["you"]["name"]]}) for phone, view in views.items() if view["you"]
        }
        self.phones = {name: phone for phone, device in held.items() for name in device["seats"]}
        table = views[None]["table"]
        if table["phase"] != "playing":
            self.dealt = None
        elif not self.dealt or self.dealt["number"] != table["number"]:
            shared = {phone for phone, device in held.items() if len(device["seats"]) > 1}
            to = {name: {self.phone_of(name)} for name in live.gains}
            self.dealt, self.showing = {"number": table["number"], "to": to, "shared": shared}, {}
        for phone, view in views.items():
            view["table"]["score"] = None  # It has example hands.
            sent, name = json.dumps(view), view["you"] and view["you"]["name"]
            name = view["device"]["shown"] if view["device"] else name
            # A hidden hand goes only where it was dealt or approved, and on a shared device only when it is asked for.
            if self.dealt and name in self.dealt["to"]:
                asked_for = phone not in self.dealt["shared"] or self.showing.get(phone) == self.first_name(name)
                moved_here = len(self.dealt["to"][name]) > 1
                name = name if phone in self.dealt["to"][name] and (asked_for or moved_here) else None
            hidden = [place for places in (hidden_places(live, name) if live else {}).values() for place in places]
            assert Counter(CARD.findall(sent)) <= Counter(c for place, c in enumerate(dealt) if place not in hidden)
            assert "secret-" not in sent
            if live and live.rules.game == "banluck" and self.dealt and name in self.dealt["to"]:
                assert name in self.hands_seen.setdefault((view["table"]["number"], phone), held[phone]["seats"])
        shown = [views[None], *([view["you"], view["round"]] for view in views.values() if view["you"])]
        assert all(words(message) for message in every_message(shown))

    def the_ledger_sums_to_zero_and_equals_the_balances(self):
        party = self.party
        entries = party.store.connection.execute("SELECT sum(amount) FROM postings GROUP BY version")
        assert {total for (total,) in entries} == {0}
        standings, table = party.report["standings"], party.public
        assert {line["name"]: line["result"] for line in standings if not line["house"]} == self.refereed(table)
        if table["phase"] != "playing":
            chips = {seat["name"]: seat["chips"] for seat in table["seats"] if not seat["bot"]}
            for bet in table["bets"]:
                if bet["player"] in chips:
                    assert chips[bet["player"]] >= 0
                    chips[bet["player"]] += bet["stake"] + bet["pairs"]
            assert chips == {line["name"]: line["chips"] for line in standings if not line["house"]}

    def refereed(self, table):
        """Each person's result, as the referee works it out from the stored rounds."""
        for stored in self.party.records[self.rounds_refereed :]:
            record = read_record(GAMES, stored)
            _, gains = referee(record.rules, record.bets, record.house, record.cards, record.parsed_moves())
            gains = {**gains, record.house: -sum(gains.values())}
            self.won.update({self.first_name(name): gain for name, gain in gains.items()})
            self.rounds_refereed += 1
        won = self.won.copy()
        for banker, gains in self.scores.values():
            won.update({**gains, banker: -sum(gains.values())})
        return {seat["name"]: won[self.first_name(seat["name"])] for seat in table["seats"] if not seat["bot"]}

    def teardown(self):
        # After a failure, a second one from here would hide it.
        if self.party is not None and sys.exception() is None:
            self.reached["rounds"] += self.party.report["rounds"]
            self.reached[f"left {self.party.phase}"] += 1
            self.one_person_alone_can_carry_on()
            self.the_evening_can_be_carried_in_a_file()

    def the_evening_can_be_carried_in_a_file(self):
        party = self.party
        if party.phase != "playing" and (host := party.public["host"]):
            assert reopened(saved_file(party), host).report == party.report

    def one_person_alone_can_carry_on(self):
        """With every other phone dead, and without the owner's key."""
        party = self.party
        here = [s["name"] for s in party.public["seats"] if not s["bot"] and s["status"] in ("playing", "sitting_out")]
        here = [name for name in here if self.phone_of(name)]
        if not here and party.phase == "ended":
            return
        phone = self.phone_of(here[self.survivor % len(here)]) if here else "newcomer"
        party.disconnect(*PHONES)
        party.join(phone)
        party.send(phone, "show_seat", name=None)
        name = party.view(phone)["you"]["name"]
        # A take-over that someone else had begun may come first.
        party.wait(15 + 60)
        party.send(phone, "take_host")
        party.wait(15)
        party.send(phone, "end", when="cancel")
        party.send(phone, "pause", paused=False)
        for other in here:
            if other != name:
                party.send(phone, "stand_in", name=other)
        party.wait(15)
        party.finish()
        assert party.phase == "betting"
        self.start_another_round(phone, name)

    def start_another_round(self, phone, name):
        party = self.party
        number = party.public["number"]
        party.send(phone, "sit_in")
        if party.public["score"]:
            party.send(phone, "add_person", name="Last")
            party.send(phone, "give_bank", name=name)
            party.score(phone, Last=1)
            assert party.public["number"] > number
            return
        if party.view(phone)["you"]["may_rebuy"]:
            party.send(phone, "rebuy", rebuys=party.seat(name)["rebuys"])
        if not any(seat["bot"] for seat in party.public["seats"]):
            party.send(phone, "add_bot", bots=0)
        if party.phase == "betting" and party.public["number"] == number:
            if party.public["bank"] and party.banker == name:
                party.send(phone, "deal")
            else:
                party.bet(phone, 1)
        party.finish()
        assert party.public["number"] > number


DEALT = {"rounds": 10, "move": 40, "leave": 1, "answer_claim": 1, "join": 2}


@pytest.mark.parametrize(
    ("game", "way", "examples", "wanted"),
    [
        ("casino", "in turn", 12, DEALT | {"repeats that differ": 3, "rename": 2}),
        ("banluck", "in turn", 12, DEALT | {"moved unseen": 2}),
        ("banluck", "together", 8, DEALT),
        ("banluck", "shared", 8, DEALT | {"show_seat": 40, "leave": 4}),
        ("banluck", "real", 8, {"score": 40, "corrections": 10, "forfeit corrected to itself": 10}),
    ],
)
def test_the_table_never_sticks_never_leaks_and_always_adds_up(game, way, examples, wanted):
    machine = type("AnyEvening", (AnyEvening,), {"game": game, "way": way, "reached": Counter()})
    run_state_machine_as_test(machine, settings=settings(max_examples=examples, stateful_step_count=70))
    assert machine.reached >= Counter(wanted), "the evenings were too dull to prove much"
