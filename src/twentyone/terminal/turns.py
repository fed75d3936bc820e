"""One person's decision: the moves on offer, the coach, and hiding the cards from whoever is next."""

from rich.console import RenderableType
from rich.text import Text

from twentyone.coach.coach import move_name
from twentyone.core.errors import Refusal
from twentyone.core.moves import Move, parse_move
from twentyone.core.round import Offer
from twentyone.terminal.drawing import Prompt
from twentyone.terminal.party import View
from twentyone.terminal.prompter import Prompter, no_such_key
from twentyone.terminal.sheets import hint_sheet
from twentyone.terminal.words import chips

HINT, FOR_LESS = "?", "l"
# The key that shows a hand has no other use, so a key pressed twice cannot turn up the next person's cards.
SHOW = "v"
_TARGET_KEYS = "123456789abcdefghij"


def take_turn(prompter: Prompter, name: str) -> None:
    words = prompter.words
    if prompter.secret and prompter.viewer != name:
        prompter.wait_for(SHOW, words("terminal.show"), words("terminal.hand_over", name=name))
        prompter.viewer = name
    move = _Turn(prompter, name).play()
    table = prompter.party.view()["table"]
    if prompter.secret and (table["phase"] != "playing" or name not in table["waiting"]):
        if move.verb == "hit" and table["phase"] == "playing":
            prompter.wait_for("", words("terminal.hide"), f"{name}: {words('terminal.turn_over')}")
        prompter.viewer = None
        prompter.screen.conceal()


class _Turn:
    def __init__(self, prompter: Prompter, name: str) -> None:
        self._prompter, self._words, self._keys, self._name = prompter, prompter.words, prompter.verb_keys, name
        self._view = prompter.party.view(name)
        self._decision: View = self._view["you"]["decision"]
        self._kind: str = self._decision["kind"]
        self._offers = [Offer(**offer) for offer in self._decision["offers"]]
        self._allowed = {offer.verb: offer for offer in self._offers if offer.refusal is None}
        self._for_less = next((offer for offer in self._allowed.values() if offer.least < offer.most), None)
        self._advice: list[RenderableType] = []

    def play(self) -> Move:
        answer = self._prompter.ask(self._prompt())
        while True:
            with self._prompter.telling_refusals():
                if answer in (HINT, "hint"):
                    answer = self._coach()
                    continue
                if (move := self._move_for(answer or "")) is not None:
                    self._prompter.party.send(self._name, "move", decision=self._decision["id"], **move._asdict())
                    return move
            answer = self._prompter.ask(self._prompt())

    def _prompt(self) -> Prompt:
        keys = {self._keys[verb]: self._label(Move(verb, offer.most or None)) for verb, offer in self._allowed.items()}
        if self._for_less is not None:
            keys[FOR_LESS] = self._words(f"page.move.{self._for_less.verb}_less")
        if self._view["table"]["coach"]:
            keys[HINT] = self._words("page.coach.hint")
        heading = Text(f"{self._name}: {self._words(f'page.ask.{self._kind}')}", "bold")
        return Prompt([heading, *map(Text, self._prompter.situation(self._view)), *self._advice], keys)

    def _label(self, move: Move) -> str:
        label = self._words(move_name(move.verb, self._kind, move.target))
        return f"{label} {chips(move.amount)}" if move.amount else label

    def _move_for(self, answer: str) -> Move | None:
        """None if the person backs out. Whether the move is legal is for the table to say."""
        if len(answer) > 1:
            move = parse_move(self._prompter.party.setup.game.round.VERBS, answer)
        elif answer == FOR_LESS and self._for_less is not None:
            return self._less(self._for_less)
        elif verbs := [offer.verb for offer in self._offers if self._keys[offer.verb] == answer]:
            move = Move(verbs[0])
        else:
            raise no_such_key(answer)
        offer = self._allowed.get(move.verb)
        return self._with_target(offer) if offer and offer.targets and move.target is None else move

    def _less(self, offer: Offer) -> Move | None:
        span = self._words("terminal.up_to", most=chips(offer.most))
        amount = self._prompter.ask_amount(self._words(f"page.move.{offer.verb}_less"), span)
        return Move(offer.verb, amount) if amount else None

    def _with_target(self, offer: Offer) -> Move | None:
        targets = dict(zip(_TARGET_KEYS, offer.targets, strict=False))
        key = self._prompter.choose(self._words(f"page.move.{offer.verb}_whom"), targets)
        return Move(offer.verb, target=targets[key]) if key else None

    def _coach(self) -> str | None:
        """The next answer. Every key still works while the rules are being solved."""
        party = self._prompter.party
        if not party.is_answered(asking := party.ask_hint(self._name)):
            self._advice = [Text(self._words("page.coach.thinking"), "yellow")]
            answer = self._prompter.ask(self._prompt(), until=lambda: party.is_answered(asking))
            self._advice = []
            if answer is not None:
                asking.cancel()
                return answer
        if isinstance(error := asking.exception(), Refusal) and error.code == "refusal.server.no_answer":
            raise Refusal("terminal.no_hint")
        self._advice = [hint_sheet(asking.result(), self._label, self._words)]
        return self._prompter.ask(self._prompt())
