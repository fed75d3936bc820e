"""A file's own legend, which comes before the usual meaning of any code."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from twentyone.core.errors import InputError, quote
from twentyone.games.casino.charts.sheets import Cell, Rows
from twentyone.games.casino.vocabulary.moves import DOUBLE_AFTER_SPLIT, PRECEDENCE, VERBS, Move, parse_move
from twentyone.games.casino.vocabulary.spelling import fold

CODE = r"[\w/]{1,4}"
_MEANS = r" ?(?:=>?|:|->|→|(?<= )(?:-|means)(?= ))"
_CODE_FIRST = re.compile(rf"(?<![\w/])(?<!\w['(])({CODE})[)\]'\"*`]*{_MEANS}")
_CODE_LAST = re.compile(rf"([^\W\d][^=:,;()|]{{3,60}}?) ?(?:[=:] ?|\()({CODE})(?![\w/])")
_CODE_THEN_WORD = re.compile(rf"(?<![\w/])({CODE}) \(?([^\W\d]{{2,}})\)?(?= ?[,;|]| {CODE} |$)")
_ANSWERS = ("y", "n", "yes", "no")
# Wordings that say a move without its name.
_PHRASES = {
    "stand": r"no (more|further|other) cards?|take no|\b(keep|hold|stop)\b|do nothing",
    "double": r"twice|gap [dđ]oi",
    "hit": r"(take|get|ask for) (a|one|another)( more)? card|another card|^(carte|karte|carta)$",
    "split": r"separate|divide",
    "surrender": r"give up|forfeit|\bfold\b|[dđ]au hang",
}


class Definition(NamedTuple):
    code: str
    wording: str
    cell: Cell
    """The first of its line."""

    def __str__(self) -> str:
        return f"'{quote(self.code)} = {quote(self.wording)}'"


def find_definitions(text: Rows, codes: Collection[str]) -> list[Definition]:
    """What the text around a chart says of `codes`, which are those in its cells, in lower case."""
    said = ((code, wording, row[0]) for row in text for code, wording in _pairs([cell.text for cell in row], codes))
    found = (Definition(code, wording.strip(" ,;.|·[]"), cell) for code, wording, cell in said)
    return [each for each in found if each.code.lower() in codes and re.search(r"[^\W\d]", each.wording)]


def _pairs(texts: Sequence[str], codes: Collection[str]) -> Iterator[tuple[str, str]]:
    line = " ".join(texts)[:1000]
    _, *parts = _CODE_FIRST.split(line)
    # `Hit = H` has its code last.
    last = re.match(r" ?([a-z0-9/]{1,2})\b", parts[1].lower()) if parts and len(parts[0]) > 2 else None
    if any(code.lower() in codes for code in parts[::2]) and not (last and last[1] in codes):
        yield from zip(parts[::2], parts[1::2], strict=True)
    elif found := [(code, words) for words, code in _CODE_LAST.findall(line) if _names_a_move(words, code, codes)]:
        yield from found
    elif len(texts) > 1:
        # Each code has a cell, beside its meaning.
        places = [place for place, text in enumerate(texts) if re.fullmatch(CODE, text) and text.lower() in codes]
        places = [place for place in places if len(texts[place]) <= 2 or len(texts) == 2]
        step = -1 if places and places[-1] == len(texts) - 1 and places[0] > 0 else 1
        for place in places:
            code, words = texts[place], "".join(texts[place + step : place + step + 1])
            defines = _names_a_move(words, code, codes) if step < 0 else place == 0 or code.lower() not in _ANSWERS
            if defines and (not _is_code(words) or (parse_move(words) and not parse_move(code) and len(texts) == 2)):
                yield code, words
    else:
        said = _CODE_THEN_WORD.findall(line)
        yield from ((code, word) for code, word in said if _meaning(word) and not _is_code(word))


def _is_code(text: str) -> bool:
    return len(text) <= 2 and text.isascii()


def _names_a_move(words: str, code: str, codes: Collection[str]) -> bool:
    """Only a move's name defines a code that follows it. `Soft 17: S` and `Surrender: Y` are rules."""
    return code.lower() in codes and code.lower() not in _ANSWERS and parse_move(words) is not None


def read_legend(definitions: Sequence[Definition]) -> dict[str, Move]:
    """The move of each code that is defined, as the legend spells the code. What cannot be followed is refused."""
    legend: dict[str, Move] = {}
    for each, move in ((each, move) for each in definitions if (move := _defined(each))):
        if (earlier := legend.setdefault(each.code, move)).first != move.first:
            source = next(other for other in definitions if other.code == each.code and _defined(other))
            cause = f"the legend has {each}, and {source} at {source.cell.place}"
            raise InputError(f"{each.cell.place}: {cause}; give each move a code of its own")
        fallbacks = {earlier.otherwise, move.otherwise} - {None}
        legend[each.code] = Move(move.first, fallbacks.pop() if len(fallbacks) == 1 else None)
    for each in (each for each in definitions if each.code not in legend):
        mend = f"write it like '{quote(each.code)} = stand', with hit, stand, double, split or surrender"
        raise InputError(f"{each.cell.place}: the legend's {each} names no move that is known; {mend}")
    return legend


def _defined(definition: Definition) -> Move | None:
    usual, wording = parse_move(definition.code), fold(definition.wording)
    move = _meaning(wording)
    if usual is None:
        return move
    if move is None:
        # A whole word, such as `Stand`, needs no legend, and a long wording may still name the usual move.
        named = [*_verbs_in(wording), VERBS.get(wording)]
        return usual if len(definition.code) > 2 or usual.first in named else None
    if usual.first == "yes" and move.first in ("split", "surrender"):
        return move if DOUBLE_AFTER_SPLIT.search(wording) else usual
    if usual.first != move.first:
        return usual if len(definition.code) > 2 and not parse_move(wording) else move
    # `Split if allowed, otherwise hit` is a plain split.
    return move if move.otherwise and (move.first != "split" or DOUBLE_AFTER_SPLIT.search(wording)) else usual


def _meaning(wording: str) -> Move | None:
    """The move in a wording, which may go on to explain it, as `Hit (take another card)` does."""
    wording = fold(wording)
    if move := parse_move(wording):
        return move
    verbs = _verbs_in(wording)
    if re.match(r"(no|don'?t|do not|never) (split|surrender)|no\b(?! (more|further|other))", wording):
        return Move("no")
    if not verbs or re.match(r"(don'?t|do not|never|not|ne|nicht)\b", wording):
        return None
    if verbs[0] in PRECEDENCE and len(verbs) == 2 and re.search(r"\b(else|otherwise|or|not)\b", wording):
        return Move(*verbs)
    if verbs == ["split"] and DOUBLE_AFTER_SPLIT.search(wording):
        return Move("split", "no")
    return Move(verbs[0]) if len(verbs) == 1 else None


def _verbs_in(wording: str) -> list[str]:
    words = re.findall(r"\w+", DOUBLE_AFTER_SPLIT.sub(" ", wording))
    named = [VERBS[word] for word in words if word in VERBS and not _is_code(word)]
    return list(dict.fromkeys(named)) or [verb for verb, said in _PHRASES.items() if re.search(said, wording)][:1]
