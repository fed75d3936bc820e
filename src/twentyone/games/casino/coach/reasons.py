"""Why a blackjack move is best: the facts of a decision, and the claims that may be made of them."""

from collections.abc import Sequence

from twentyone.coach.coach import Weighed
from twentyone.coach.reasons import NEGLIGIBLE, Claim, Facts, first_true, percent
from twentyone.core.cards import ACE, TEN
from twentyone.games.casino.coach.spot import CasinoSpot
from twentyone.games.casino.engine.hand import is_paid_at_once, total
from twentyone.games.casino.engine.payouts import MIXED, suiting_of
from twentyone.games.casino.engine.settlement import ending
from twentyone.games.casino.solver.policy import CasinoPolicy
from twentyone.text import Message, say

_DEALERS_LEAST = 17


class CasinoFacts(Facts):
    spot: CasinoSpot

    def __init__(self, policy: CasinoPolicy, spot: CasinoSpot, weighed: Sequence[Weighed]) -> None:
        super().__init__(spot, weighed)
        self._raises = [each for each in weighed if each.move.verb in ("double", "split")]
        self._solved = policy.against[spot.up.value]
        self.policy, self.values, self.rules = policy, spot.values, spot.rules
        self.points, self.soft = total(self.values)
        room = 21 - sum(self.values)
        self.risk = spot.chance_of_card(lambda value: value > room, spot.up)
        self.stand = self.value.get("stand", 0.0)
        self.stand_loss = -self.stand
        self.stiff = "stand" in self.value and self.points < _DEALERS_LEAST and self.risk > 0
        """Whether a card may bust the hand, and standing wins only if the dealer busts."""
        self.up, self.card = _rank(spot.up.value), _rank(self.values[0])
        self.held = len(self.values)
        self.cards = self.held + 1
        """How many the hand would hold after a draw."""
        self.busts = self._solved.dealer_busts
        """The chance that the dealer busts and pays: where 22 pushes, of going over 22."""
        self.blackjack = spot.chance_of_blackjack()
        self._needed = 21 - self.points if self.points > 10 else ACE
        self.needed = _rank(self._needed)
        """The card that makes 21."""
        self.given_up = spot.stake / (spot.stake + spot.added)
        """The share of the chips on a doubled hand that a rescue loses."""
        self.at_risk = abs(self.stand) * self.given_up
        """The share of those chips that standing loses, or wins, on average."""

    @property
    def tens(self) -> float:
        return self.spot.chance_of_card(lambda value: value == TEN, self.spot.up)

    @property
    def lower(self) -> float:
        """The chance that the next card lowers the total."""
        return self.spot.chance_of_card(lambda value: total((*self.values, value)).points < self.points, self.spot.up)

    @property
    def chance(self) -> float:
        """The chance that the next card makes a hand that is paid at once."""
        return self.spot.chance_of_card(lambda value: is_paid_at_once(self.rules, (*self.values, value)), self.spot.up)

    @property
    def edge(self) -> float:
        """What the first stake wins, if the hand takes one card and no more."""
        return self.spot.raised(self.policy, "double").first

    @property
    def added(self) -> float:
        """What each chip that a backer adds wins or loses."""
        return abs(self.backing)

    @property
    def backing(self) -> float:
        move, value, *_ = self._raises[0]
        return (value - self.value["decline"] * self.spot.stake) / (move.amount or self.spot.stake)

    @property
    def needs_rescue(self) -> bool:
        """Whether the double would not be best if it could not be rescued."""
        share = (self.best.move.amount or self.spot.stake) / self.spot.stake
        return self.spot.rescue_gain(self.policy, share) > self.gap

    @property
    def differs(self) -> bool:
        """Whether `given_up` and `at_risk` differ as they are shown."""
        return percent(self.given_up) != percent(self.at_risk)

    @property
    def bonus_chance(self) -> float:
        """The chance that the next card makes 21 with a bonus."""
        return self.spot.chance_of_card(self._needed.__eq__, self.spot.up) if self._bonus(MIXED) else 0.0

    @property
    def pays(self) -> Message:
        """The most that the next card's bonus can pay."""
        wins, stakes = self._bonus(suiting_of(self.spot.cards)) or (1, 1)
        return say("coach.odds", wins=wins, stakes=stakes)

    @property
    def is_suited(self) -> bool:
        """Whether the next card's bonus depends on its suit."""
        return self._bonus(suiting_of(self.spot.cards)) != self._bonus(MIXED)

    @property
    def needs_bonus(self) -> bool:
        """Whether the hit would not be best if the next card's 21 paid even money."""
        if not (odds := self._bonus(MIXED)):
            return False
        mixed = self._solved.values(self.values, split=self.spot.split, hands=self.spot.hands)
        return self.gain - mixed["hit"] + self.bonus_chance * (odds[0] / odds[1] - 1) > self.gap

    @property
    def nears_bonus(self) -> bool:
        """Whether the hand could double with profit, but is long enough to draw for the bonuses instead."""
        return self.rules.pays_bonuses and self.held > 2 and self.risk == 0 and "double" in self.value and self.edge > 0

    def _bonus(self, suiting: str) -> tuple[int, int] | None:
        """The odds of the bonus that one more card can make."""
        payout = ending(self.rules, (*self.values, self._needed), self.spot.split, suiting=suiting).payout
        return payout.odds if payout and payout.bonus else None

    @property
    def fears_blackjack(self) -> bool:
        """Whether a double or a split would be best, but for the added stake that a dealer's Blackjack takes."""
        # A hand that is paid at once or rescued escapes the Blackjack, so the sum would overstate the loss.
        if self.rules.double_rescue or any(payout.at_once for payout in self.rules.payouts):
            return False
        return self.blackjack > 0 and any(
            self.value[verb] + self.blackjack - self.spot.chance_of_sparing(self.policy, verb) > self.gain
            for verb in self.value.keys() & {"double", "split"}
        )


Why = Claim[CasinoFacts]

_INSURANCE: tuple[Why, ...] = (
    # From 32.5% up, the figure would read as one in three.
    Why("coach.why.insurance", "decline", lambda f: f.tens < 0.325, "tens"),
    Why("coach.why.insurance_close", "decline", lambda f: f.tens < 1 / 3, ""),
)
_BACKING: tuple[Why, ...] = (
    Why("coach.why.back_follow", "double split", lambda f: f.backing >= NEGLIGIBLE, "up added"),
    Why("coach.why.back_out", "decline", lambda f: f.backing <= -NEGLIGIBLE, "up added"),
)
_RESCUE: tuple[Why, ...] = (
    Why("coach.why.rescue", "rescue", lambda f: f.differs, "up at_risk given_up"),
    Why("coach.why.no_rescue_wins", "stand", lambda f: f.stand > 0 and f.at_risk >= NEGLIGIBLE, "hand up at_risk"),
    Why("coach.why.no_rescue", "stand", lambda f: f.stand < 0 and f.differs, "up at_risk given_up"),
)
_PLAY: tuple[Why, ...] = (
    Why("coach.why.split_wins", "split", lambda f: f.gain > 0 and f.gap >= NEGLIGIBLE, "card hand gap"),
    Why("coach.why.split_saves", "split", lambda f: f.gain < 0 and f.gap >= NEGLIGIBLE, "card hand gap"),
    Why("coach.why.double_rescue", "double", lambda f: f.needs_rescue, "hand up"),
    Why("coach.why.double", "double", lambda f: f.edge >= NEGLIGIBLE, "hand up edge"),
    Why("coach.why.surrender", "surrender", lambda f: f.loss >= 0.505, "hand up loss"),
    Why("coach.why.surrender_close", "surrender", lambda f: f.loss > 0.5, "hand up"),
    Why("coach.why.bonus_suited", "hit", lambda f: f.needs_bonus and f.is_suited, "needed pays"),
    Why("coach.why.bonus", "hit", lambda f: f.needs_bonus, "needed bonus_chance pays"),
    Why("coach.why.charlie_sure", "hit", lambda f: f.cards == f.rules.charlie and f.chance == 1, "cards"),
    Why("coach.why.charlie", "hit", lambda f: f.cards == f.rules.charlie and f.chance > 0, "cards chance"),
    Why("coach.why.bonus_ahead", "hit", lambda f: f.nears_bonus, "hand held"),
    Why("coach.why.no_raise", "hit", lambda f: f.fears_blackjack, "up blackjack"),
    Why("coach.why.soft_hit", "hit", lambda f: f.soft and f.stand <= -NEGLIGIBLE, "hand up stand_loss"),
    Why("coach.why.soft_stand", "stand", lambda f: f.soft and f.lower > 0, "hand up lower"),
    Why("coach.why.safe", "hit", lambda f: f.risk == 0, "hand"),
    Why("coach.why.stiff_hit_22", "hit", lambda f: f.stiff and f.rules.dealer_22_pushes, "up risk busts"),
    Why("coach.why.stiff_stand_22", "stand", lambda f: f.stiff and f.rules.dealer_22_pushes, "up risk busts"),
    Why("coach.why.stiff_hit", "hit", lambda f: f.stiff, "up risk busts"),
    Why("coach.why.stiff_stand", "stand", lambda f: f.stiff, "up risk busts"),
    Why("coach.why.risk_hit", "hit", lambda f: f.stand < 0, "hand risk"),
    Why("coach.why.risk_stand", "stand", lambda f: f.risk > 0, "hand risk"),
)


def reason(policy: CasinoPolicy, spot: CasinoSpot, weighed: Sequence[Weighed]) -> Message:
    facts = CasinoFacts(policy, spot, weighed)
    claims = {"play": _PLAY, "insurance": _INSURANCE, "rescue": _RESCUE}.get(spot.kind, _BACKING)
    why = first_true(claims if facts.gap > 0 else (), facts)
    passes_a_split = facts.verb in ("hit", "stand") and facts.value.get("split", facts.gain) < facts.gain
    return say("coach.why.no_split", why=why) if passes_a_split and why.code != "coach.why.no_raise" else why


def _rank(value: int) -> Message | int:
    return say("page.card.A") if value == ACE else value
