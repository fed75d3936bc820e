"""A guided lesson at a real table: stacked cards, and only the move that it teaches. Then the table is ordinary."""

from typing import Any

from twentyone.coach.lessons import LESSONS, StackedRound
from twentyone.core.errors import Refusal
from twentyone.core.round import Moved
from twentyone.table import commands as c
from twentyone.table.evening import Evening
from twentyone.table.settings import Setup, read_setup
from twentyone.text import Message, say

_HARMLESS = ("move", "unbet", "here", "pause", "end", "claim_seat", "answer_claim")


def setup_for(name: str) -> Setup:
    # The limit is so low that no lesson can run out of chips.
    return read_setup(name, {}, {"max_bet": 25, "bank_rounds": len(LESSONS[name].rounds) - 1})


def current(evening: Evening) -> StackedRound | None:
    return _round(evening, evening.state.number)


def check_command(evening: Evening, name: str | None, command: c.Command) -> None:
    """Refuse whatever would send the stacked cards to other hands."""
    stacked = current(evening)
    if stacked is None or command.type in _HARMLESS:
        return
    if isinstance(command, c.PlaceBets):
        if len(command.bets) != 1:
            raise Refusal("refusal.lesson.one_bet")
        if stacked.pairs and not command.bets[0].pairs:
            raise Refusal("refusal.lesson.pairs")
    elif command.type != "deal" or name != evening.state.bank.banker:
        raise Refusal("refusal.lesson.running")


def next_verb(evening: Evening) -> str | None:
    """The one move that the lesson allows now, to the learner or a bot."""
    stacked = current(evening)
    return None if stacked is None else stacked.verb(len(_movers(evening)))


def verb_refusal(evening: Evening, verb: str) -> Message | None:
    wanted = next_verb(evening)
    return None if wanted in (None, verb) else say("refusal.lesson.move", move=say(f"page.move.{wanted}"))


def view(evening: Evening) -> dict[str, Any] | None:
    state = evening.state
    stacked, last = current(evening), _round(evening, state.number - 1)
    if state.lesson is None or not (stacked or (last and state.phase != "playing")):
        return None
    live, learner = evening.live_round, state.seats[0].name
    if stacked is None:
        text = say("lesson.finished")
    elif live is None:
        text = _words(stacked, "before")
    elif live.to_move == learner:
        text = _words(stacked, f"move_{_movers(evening).count(learner) + 1}")
    else:
        text = say("lesson.watch")
    return {"rounds": len(LESSONS[state.lesson].rounds), "text": text, "afterword": last and _words(last, "after")}


def _round(evening: Evening, number: int) -> StackedRound | None:
    rounds = LESSONS[evening.state.lesson].rounds if evening.state.lesson else ()
    return rounds[number - 1] if 1 <= number <= len(rounds) else None


def _movers(evening: Evening) -> list[str]:
    log = () if evening.live_round is None else evening.live_round.log
    return [event.player for event in log if isinstance(event, Moved)]


def _words(stacked: StackedRound, part: str) -> Message:
    return say(f"lesson.{stacked.topic}.{part}")
