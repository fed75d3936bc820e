"""Random commands for a table: well-formed ones, and the makings of nonsense."""

from tests.support.games import VERBS
from twentyone.games import GAMES

JUNK = (None, True, -1, 0, 1.5, 10**30, "", "{x}", "\x00", "double 4", "x" * 5000, [], [[[[[1]]]]], {}, {"decks": []})
NOISE = (b"", b"\xff", b"null", b"[]", b"{", b'{"type": "bet"}', b'"\\ud800"', b"[" * 500)


def any_command(party, table, luck):
    """A well-formed command, which may or may not make sense now. Only the chosen one draws its fields."""

    def wager():
        stake = luck.choice([100, 555, 2000, 9900])
        return {"stake": stake, "box": luck.randint(0, 8), "pairs": luck.choice([0, 0, 100])}

    def named():
        return {"name": luck.choice([*(seat["name"] for seat in table["seats"]), "Nobody"])}

    def forfeit():
        fields = luck.choice([{}, {}, {"payee": named()["name"]}, {"amount": 300}])
        return {"payer": named()["name"], "round": luck.randint(1, table["number"]), **fields}

    def setup():
        way = {name: value for name, value in table["setup"]["table"].items() if name in ("cards", "drawing")}
        clock, chips = luck.choice([0, 5]), luck.choice([500, 20])
        changes = {"turn_clock": clock, "starting_chips": chips, "bank_rounds": 1, **luck.choice([{}, way, way])}
        return {"rules": luck.choice(list(GAMES.presets)), "set": {"decks": luck.randint(1, 4)}, "table": changes}

    fields = {
        **dict.fromkeys(("here", "sit_out", "sit_in", "leave", "take_host", "reclaim_host", "hurry"), dict),
        **dict.fromkeys(("unbet", "deal", "pass_bank", "bank_ready"), dict),
        **dict.fromkeys(("join", "claim_seat", "remove", "stand_in", "pass_host", "give_bank", "show_seat"), named),
        **dict.fromkeys(("rename", "add_person"), lambda: {"name": luck.choice(["Mei", "Po", "Gu", "Yi"])}),
        "hand_seat": lambda: {**named(), "holder": named()["name"]},
        "forfeit": forfeit,
        "score": lambda: {"results": [{"player": named()["name"], "stake": luck.choice([100, 0]), "times": 1}]},
        "bet": lambda: {"bets": [wager()] * luck.randint(0, 2), "round": table["number"] - luck.choice([0, 0, 1])},
        "move": lambda: {"decision": f"{table['number']}.{luck.randint(4, 9)}", "verb": luck.choice(list(VERBS))},
        "rebuy": lambda: {"rebuys": luck.randint(0, 1)},
        "claim_box": lambda: {"box": luck.randint(0, 8)},
        "set_limit": lambda: {"limit": luck.choice([1, 100, 1000])},
        "pause": lambda: {"paused": luck.choice([False, False, True])},
        "add_bot": lambda: {"bots": sum(seat["bot"] for seat in table["seats"])},
        "configure": setup,
        "end": lambda: {"when": luck.choice(["cancel", "cancel", "now", "equal"])},
    }
    kind = luck.choice(list(fields))
    return party.command(kind, **fields[kind]())
