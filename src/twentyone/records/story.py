"""A round told as a short story, with every card face up."""

from collections.abc import Iterator

from twentyone.core.chips import as_number
from twentyone.core.round import Dealt, Event, Moved, Result, Round
from twentyone.text import Message, say


def story(state: Round) -> Iterator[Message]:
    yield from state.tell_bets()
    opening = [event for event in state.log[: state.opening_cards] if isinstance(event, Dealt)]
    for dealt in {state.whose(event): event for event in opening}.values():
        yield _holding(state, dealt, "story.dealt")
    for event in state.log[len(opening) :]:
        yield _tell(state, event)
    if state.finished:
        nets = {name: f"{as_number(gain):+}" if gain else "0" for name, gain in state.gains.items()}
        yield say("story.net", gains=[say("story.gain", name=name, net=net) for name, net in nets.items()])
    else:
        yield say("story.to_move", name=state.to_move or "", moves=state.legal())


def _tell(state: Round, event: Event) -> Message:
    match event:
        case Dealt():
            return _holding(state, event, "story.draws")
        case Moved(player, move) if move.amount is not None:
            return say(f"did.{move.verb}_for", name=player, amount=as_number(move.amount))
        case Moved(player, move):
            return say(f"did.{move.verb}", name=player, target=move.target or "")
        case Result(_, gain, reason):
            code = "story.wins" if gain > 0 else "story.loses" if gain < 0 else "story.keeps"
            return say(code, name=state.whose(event), amount=as_number(abs(gain)), reason=reason)


def _holding(state: Round, dealt: Dealt, code: str) -> Message:
    name = state.whose(dealt)
    cards = " ".join(card.pretty() for card in dealt.cards)
    return say(code, name=name, card=dealt.cards[-1].pretty(), cards=cards, hand=state.describe(dealt))
