"""Blackjack at the keyboard: its rows on the felt, bets in boxes, and the dealer's draw."""

from collections import Counter
from collections.abc import Iterator
from typing import cast

from rich.text import Text

from twentyone.core.cards import parse_cards
from twentyone.core.errors import InputError, Refusal
from twentyone.games.casino.engine.rules import BOXES, CasinoRules
from twentyone.games.casino.engine.side_bets import SIDE_BETS, SideBet
from twentyone.games.casino.engine.view import BoxView, CasinoView, QuestionView, ResultView
from twentyone.terminal.betting import BetSlip, take_bets
from twentyone.terminal.drawing import Prompt
from twentyone.terminal.felt import FeltReader, FeltRow
from twentyone.terminal.party import View
from twentyone.terminal.prompter import Prompter
from twentyone.terminal.words import chips

BOX = "b"
DEALER_SECONDS = 0.5


class CasinoFelt(FeltReader):
    def hand_rows(self, played: CasinoView) -> Iterator[FeltRow]:
        cards, total = played["dealer"]["cards"], self.total(played["dealer"]["total"])
        yield FeltRow(role=self.words("page.dealer"), cards=cards, total=total, prominent=True)
        # The keyboard goes to one person at a time, though all are asked about insurance at once.
        asked = min(played["questions"], key=lambda each: each["player"] not in self.people, default=None)
        for box in played["boxes"]:
            results = [result for result in played["results"] if result["box"] == box["box"]]
            insuring = played["phase"] == "insurance" and asked is not None and asked["box"] == box["box"]
            yield from self._box_rows(box, results, insuring)

    def results_told(self, played: CasinoView) -> Iterator[tuple[str, ResultView]]:
        """Box by box, hands before side bets. Anyone's bonus is told. Someone in several boxes is named with each."""
        boxes = Counter(bet["player"] for box in played["boxes"] for bet in box["bets"])
        bonuses = {(box["box"], at) for box in played["boxes"] for at, hand in enumerate(box["hands"]) if hand["bonus"]}
        for result in sorted(played["results"], key=lambda each: (each["box"], each["hand"] is None, each["hand"])):
            if (name := result["player"]) in self.people or (result["box"], result["hand"]) in bonuses:
                yield self.words("story.in_box", name=name, box=result["box"]) if boxes[name] > 1 else name, result

    def idle_row(self, table: View, name: str, dealt: bool) -> FeltRow:
        boxes = {each["name"]: str(each["box"]) for each in table["casino"]["holders"]}
        return FeltRow(name=name, mark=boxes.get(name, ""))

    def cost(self, bet: View) -> int:
        return sum(bet.get(wager, 0) for wager in ("stake", *SIDE_BETS))

    def aside(self, table: View) -> str:
        return self.words("page.cards_left", count=table["casino"]["cards_left"])

    def lettering(self, table: View) -> list[str]:
        return [self.words(line) for line in table["casino"]["lettering"]]

    def _box_rows(self, box: BoxView, results: list[ResultView], insuring: bool) -> Iterator[FeltRow]:
        words, back_bet = self.words, self.words("terminal.back_bet")
        nets = {(result["player"], result["wager"], result["hand"]): result["net"] for result in results}
        for place, hand in enumerate(box["hands"]):
            seated, *behind = hand["wagers"]
            yield FeltRow(
                name=seated["player"],
                mark=str(box["box"]),
                stake=Text(chips(seated["stake"])),
                cards=hand["cards"],
                total=Text(words("page.move.surrender")) if hand["surrendered"] else self.total(hand["total"]),
                net=nets.get((seated["player"], "hand", place)),
                active=hand["active"] or insuring,
                prominent=any(wager["player"] in self.people for wager in hand["wagers"]),
            )
            for wager in behind:
                name, stake = wager["player"], Text(chips(wager["stake"]))
                yield FeltRow(name=name, stake=stake, label=back_bet, net=nets.get((name, "hand", place)))
        labels = {name: f"page.{side.title}" for name, side in SIDE_BETS.items()} | {"insurance": "page.insured"}
        for bet in box["bets"]:
            for side, code in labels.items():
                if bet[side]:
                    net = nets.get((bet["player"], side, None))
                    yield FeltRow(name=bet["player"], stake=Text(chips(bet[side])), label=words(code), net=net)


class BoxSlip(BetSlip):
    def __init__(self, prompter: Prompter, name: str) -> None:
        view = prompter.party.view(name)
        self._holders = {each["box"]: each["name"] for each in view["table"]["casino"]["holders"]}
        own = [box for box, holder in self._holders.items() if holder == name]
        repeated = [bet["box"] for bet in (view["you"]["repeat"] or {"bets": []})["bets"]]
        # Someone with no box of their own backs the first.
        self._box: int = next(iter([*own, *repeated, *self._holders]))
        super().__init__(prompter, name)
        self.bets = [{"backs": "", **bet} for bet in self.bets]
        self._rules = cast(CasinoRules, self.party.setup.rules)

    def with_stake(self, amount: int, box: int | None = None) -> list[View]:
        """The bet that changes comes last."""
        box = box or self._box
        holder = self._holders.get(box, self.name)
        new = {"box": box, "backs": "" if holder == self.name else holder}
        before = next((bet for bet in self.bets if bet["box"] == box), new)
        return [bet for bet in self.bets if bet is not before] + ([before | {"stake": amount}] if amount else [])

    def prompt(self, view: View) -> Prompt:
        usual = super().prompt(view)
        plain = all(bet["box"] == self._box and not any(map(bet.get, SIDE_BETS)) for bet in self.bets)
        details = [] if plain else [Text(self._describe(bet)) for bet in sorted(self.bets, key=lambda bet: bet["box"])]
        sides = {side.key: self.words(f"page.{side.title}") for side in SIDE_BETS.values() if side.odds(self._rules)}
        keys = {"": usual.keys[""], BOX: self.words("terminal.other_box"), **sides, **usual.keys}
        return Prompt([*usual.lines, *details], keys, self._where(self._box))

    def take(self, view: View, answer: str) -> bool:
        if side := next((side for side in SIDE_BETS.values() if side.key == answer), None):
            self._add_side_bet(side)
        elif answer == BOX:
            self._choose_box()
        else:
            return super().take(view, answer)
        return False

    def _describe(self, bet: View) -> str:
        made = (side for side in SIDE_BETS.values() if bet.get(side.name))
        sides = "".join(f" + {self.words(f'page.{side.title}')} {chips(bet[side.name])}" for side in made)
        return f"• {self._where(bet['box'])}: {chips(bet['stake'])}{sides}"

    def _where(self, box: int) -> str:
        holder = self._holders.get(box, self.name)
        return self.words("page.bet.own" if holder == self.name else "page.bet.back", name=holder, box=box)

    def _choose_box(self) -> None:
        boxes = {str(box): self._holders.get(box, self.words("page.bet.free")) for box in range(1, BOXES + 1)}
        if box := self.prompter.choose(self.words("terminal.which_box"), boxes):
            amount = self.prompter.ask_amount(self._where(int(box)), self.words("terminal.zero"))
            self.bets = self.bets if amount is None else self.with_stake(amount, int(box))

    def _add_side_bet(self, side: SideBet) -> None:
        """Beside the bet that was changed last."""
        side.require_offered(self._rules)
        if not self.bets:
            raise Refusal("page.bet.stake_first")
        heading = f"{self.words(f'page.{side.title}')} · {self._where(self.bets[-1]['box'])}"
        if (amount := self.prompter.ask_amount(heading, self.words("terminal.zero"))) is not None:
            others = {field: value for field, value in self.bets[-1].items() if field != side.name}
            self.bets[-1] = others | {side.name: amount} if amount else others


class CasinoPrompter(Prompter):
    felt_reader = CasinoFelt
    verb_keys = {"hit": "h", "stand": "s", "double": "d", "split": "p", "insure": "i", "decline": "n"}
    verb_keys |= dict.fromkeys(("surrender", "rescue"), "r")

    @staticmethod
    def check_seats(people: int, bots: int, can_hide: bool) -> None:
        if bots > (free := max(BOXES - people, 0)):
            raise InputError(f"a bot needs one of the {BOXES} boxes to itself; give --bots {free} or fewer")

    def take_bets(self) -> None:
        take_bets(self, BoxSlip, self.party.people)

    def situation(self, view: View) -> list[str]:
        played = view["round"]
        asked: QuestionView = next(each for each in played["questions"] if each["player"] == view["you"]["name"])
        (up,) = parse_cards(played["dealer"]["cards"][0]["card"])
        return [self.words("page.ask.against", where=asked["where"], hand=asked["hand"], up=up.pretty())]

    def show_end(self, table_before: View) -> None:
        """The dealer's cards, one at a time. The table has paid already, so its earlier chips are shown meanwhile."""
        played = self.party.view()["round"]
        paid = {
            (box["box"], at, wager["player"])
            for box in played["boxes"]
            for at, hand in enumerate(box["hands"])
            for wager in hand["wagers"]
            if hand["paid"] or wager["player"] in hand["rescued"]
        }
        cards, hole_card = played["dealer"]["cards"], self.party.setup.rules.options()["hole_card"]
        peeked_in_vain = hole_card and played["dealer"]["total"]["kind"] != "blackjack"
        settled = [*SIDE_BETS, "insurance"] if peeked_in_vain else SIDE_BETS
        early = [
            each
            for each in played["results"]
            if each["wager"] in settled or (each["box"], each["hand"], each["player"]) in paid
        ]
        table = {**table_before, "phase": "playing", "last_move": None}
        for count in range(1, len(cards)):
            face_down = [{**cards[1], "card": None}] if hole_card and count == 1 else []
            dealer = {"cards": cards[:count] + face_down, "total": None}
            self.pause({"table": table, "round": {**played, "dealer": dealer, "results": early}}, DEALER_SECONDS)
