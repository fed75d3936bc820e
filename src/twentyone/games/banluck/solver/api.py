"""Ban-Luck's answers: who has the edge, what to do with a hand, the cards to print, and the policy for bots."""

from collections.abc import Iterator, Sequence
from typing import Unpack

from twentyone.compute.policy_value import PolicyValue
from twentyone.core.cards import format_cards, values_of
from twentyone.core.errors import InputError
from twentyone.core.options import Choice, Flag, Value, Whole
from twentyone.games.banluck.engine.hand import escape_refusal, total
from twentyone.games.banluck.engine.rules import BanLuckRules
from twentyone.games.banluck.solver import plays
from twentyone.games.banluck.solver.chart import chart_of
from twentyone.games.banluck.solver.plays import BankerPlay, PlayerPlay
from twentyone.games.banluck.solver.policy import BanLuckPolicy
from twentyone.games.banluck.solver.printing import BanLuckChart
from twentyone.games.banluck.solver.questions import check_players, check_stands_on, read_facing, read_hand
from twentyone.games.banluck.solver.results import BanLuckAdvice, BanLuckAnalysis, BanLuckRuleValue, BanLuckTableSize
from twentyone.games.banluck.solver.solution import Solution, solve
from twentyone.games.options import AdviceOptions, AnalysisOptions, ChartOptions, refuse_rest

TABLE_SIZES = (1, 2, 3, 4, 6, 9, 14)


def analyze(rules: BanLuckRules, **options: Unpack[AnalysisOptions]) -> BanLuckAnalysis:
    players, banker_stands_on = options.pop("players", 1), options.pop("banker_stands_on", None)
    rule_values, table_sizes = options.pop("rule_values", False), options.pop("table_sizes", False)
    refuse_rest(options)
    solution = _solved(rules, players, banker_stands_on)
    reaches = solution.player_reach, solution.banker_reach
    return BanLuckAnalysis(
        rules=rules,
        players=solution.players,
        player_ev=solution.player_ev,
        exploitability=solution.exploitability,
        banker_stands_on=solution.banker_stands_on,
        player_odds=solution.game.player_odds(*reaches),
        banker_odds=solution.game.banker_odds(*reaches),
        rule_values=_rule_values(solution) if rule_values else None,
        table_sizes=_table_sizes(solution) if table_sizes else None,
    )


def advise(rules: BanLuckRules, hand: str, **options: Unpack[AdviceOptions]) -> BanLuckAdvice:
    """For a player, or with `facing` for the banker. The table is as small as it can be, unless `players` says."""
    facing, players = options.pop("facing", None), options.pop("players", None)
    refuse_rest(options)
    cards = read_hand(rules, hand, banker=facing is not None)
    values, bets = values_of(cards), [] if facing is None else read_facing(rules, facing)
    players = check_players(rules, max(len(bets), 1) if players is None else players)
    if players < len(bets):
        raise InputError(f"`facing` names {len(bets)} players, but `players` is {players}; raise it or leave it out")
    play = policy(rules, players)
    decision = play.banker(values, bets) if bets else play.player(values)
    look = play.look(values) if bets and len(values) == 2 and escape_refusal(rules, values) is None else None
    return BanLuckAdvice(
        rules=rules,
        players=players,
        hand=format_cards(cards),
        total=total(rules, values),
        facing=tuple(count for count, _ in bets) or None,
        stakes=tuple(stake for _, stake in bets) or None,
        best=decision.best,
        ev=decision.ev,
        mix=decision.mix,
        opens=decision.opens,
        look_ev=look.ev if look else None,
        look_mix=look.mix if look else None,
    )


def chart(rules: BanLuckRules, **options: Unpack[ChartOptions]) -> BanLuckChart:
    players = options.pop("players", 1)
    refuse_rest(options)
    return chart_of(_solved(rules, players), rules)


def policy(rules: BanLuckRules, players: int = 1) -> BanLuckPolicy:
    return BanLuckPolicy(_solved(rules, players))


def value_of_player(rules: BanLuckRules, play: PlayerPlay) -> PolicyValue:
    """The exact one-on-one value of any player's play. It is asked once about each choice that it can reach."""
    solution = _solved(rules)
    game = solution.game
    reach = game.player.reach(plays.player_mix(rules, play))
    value = game.value(reach, solution.banker_reach)
    return PolicyValue(value=value, worst_case=game.value_if_banker_responds(reach), best=solution.player_ev)


def value_of_banker(rules: BanLuckRules, play: BankerPlay) -> PolicyValue:
    """The exact one-on-one value of any banker's play, from the banker's side."""
    solution = _solved(rules)
    game = solution.game
    reach = game.banker.reach(plays.banker_mix(rules, play))
    value = -game.value(solution.player_reach, reach)
    return PolicyValue(value=value, worst_case=-game.value_if_player_responds(reach), best=-solution.player_ev)


def _solved(rules: BanLuckRules, players: object = 1, banker_stands_on: int | None = None) -> Solution:
    habit = None if banker_stands_on is None else check_stands_on(rules, banker_stands_on)
    return solve(rules, check_players(rules, players), habit)


def _table_sizes(solution: Solution) -> tuple[BanLuckTableSize, ...]:
    rules, habit = solution.rules, solution.banker_stands_on
    smaller = (solve(rules, size, habit) for size in TABLE_SIZES if size < solution.players)
    return tuple(BanLuckTableSize(players=each.players, player_ev=each.player_ev) for each in (*smaller, solution))


def _rule_values(solution: Solution) -> tuple[BanLuckRuleValue, ...]:
    found = []
    for option, value in _alternatives(solution.rules):
        rules = solution.rules.changed({option: value})
        if solution.players < rules.most_people and rules.banker_minimum <= (solution.banker_stands_on or 21):
            ev = solve(rules, solution.players, solution.banker_stands_on).player_ev
            found.append(BanLuckRuleValue(option=option, value=value, player_ev=ev, change=ev - solution.player_ev))
    return tuple(sorted(found, key=lambda each: -abs(each.change)))


def _alternatives(rules: BanLuckRules) -> Iterator[tuple[str, Value]]:
    """Every other value of an option that has few, and otherwise those of the presets, or one more if they agree."""
    presets = [rules.from_preset(name).options() for name in rules.PRESETS]
    for option, kind in rules.kinds().items():
        values: Sequence[Value] = list(dict.fromkeys(preset[option] for preset in presets))
        match kind:
            case Flag():
                values = (False, True)
            case Choice(choices):
                values = choices
            case Whole(least, most) if most - least < len(presets):
                values = range(least, most + 1)
            case Whole() if len(values) == 1:
                values = (values[0], int(values[0]) + 1)
        yield from ((option, value) for value in values if value != getattr(rules, option))
