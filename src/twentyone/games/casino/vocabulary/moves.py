"""How people write a move: `H`, `Dh`, `double, else stand`."""

import re
from functools import lru_cache
from typing import NamedTuple

from twentyone.games.casino.vocabulary.spelling import LONGEST_MOVE, VERSUS, fold

# Without accents. After the English come French, Spanish, Portuguese, Italian, German, Dutch, Vietnamese and Chinese.
SPELLINGS = {
    "hit": "h ht hit hits draw twist tirer tirez pedir pide ziehen kaufen kopen rut 要牌 拿牌 补牌 補牌",
    "stand": "s st std stnd stand stands stay stick rester restez plantarse quedarse parar ficar stare stai halten "
    "stehen bleiben passen dung 停牌",
    "double": "d dd db dbl dble doub double doubles doubledown doubler doublez doblar dobrar raddoppia raddoppiare "
    "verdoppeln doppeln verdubbelen 加倍 双倍 雙倍",
    "split": "p sp spl splt split splits separer separez partager dividir separar dividi dividere teilen splitten "
    "splitsen tach 分牌",
    "surrender": "r u sr su sur srn surr surrender abandon abandonner rendirse desistir arrendersi resa aufgeben "
    "opgeven 投降",
    "rescue": "f rescue rescues",
    "yes": "y yes true ✓ ✔",
    "no": "n no false",
}
VERBS = {word: verb for verb, words in SPELLINGS.items() for word in words.split()}
FILLER = re.compile(
    r"a|allowed|always|and|available|can|cannot|can't|card|down|else|hand|if|is|it|late|not|offered|only|or|otherwise"
    r"|pair|permitted|possible|take|the|then|when|you|sinon|ou|sonst|oder"
)
# Of two moves in a cell, the one that the rules may forbid is the first choice, whichever is written first.
PRECEDENCE = ("surrender", "split", "double")
DOUBLE_AFTER_SPLIT = re.compile(r"doubl\w+( down)? after split\w*|\bdas\b")
# A move's worth or chance, as in `S (-0.29)`. A whole number there would be an index.
FIGURE = re.compile(
    r"[(\[]? ?(?:ev ?[:=]? ?)?[-+]?(?<![\d.,])"
    r"(?:\d+(?:[.,]\d+)? ?%|(?:[01]?\.\d+|0,\d+|\d[.,]\d{2,})(?:e-?\d+)?) ?[)\]]?"
)


class Move(NamedTuple):
    """A move as it is written. `yes` and `no` answer a table of pairs or of surrenders."""

    first: str
    otherwise: str | None = None
    """The move where the first is not allowed. For a split, the move where a split hand may not double."""

    def __str__(self) -> str:
        return f"{self.first}, else {self.otherwise}" if self.otherwise else self.first


# Two moves run together, as in `Dh` and `Rs`.
JOINED = {
    lead + tail: Move(VERBS[lead], VERBS[tail])
    for leads, tails in [("d dd db dbl", "h s"), ("p sp", "h s d"), ("r u sr su sur", "h s p sp")]
    for lead in leads.split()
    for tail in tails.split()
} | {"yn": Move("split", "no"), "das": Move("split", "no"), "-": Move("no")}


def without_figure(text: str) -> str:
    rest, figures = FIGURE.subn(" ", text[: 2 * LONGEST_MOVE], count=1)
    return rest.strip(" :=/|,;") if figures else text


@lru_cache(maxsize=4096)
def parse_move(text: str) -> Move | None:
    if len(text) > LONGEST_MOVE:
        return None
    text = without_figure(fold(text)).rstrip("*†‡. ")
    if text in JOINED:
        return JOINED[text]
    if re.fullmatch(r"(no|don'?t|do not|never)[ _-]?(split|surrender)( the pair)?", text):
        return Move("no")
    text, mentions_das = DOUBLE_AFTER_SPLIT.subn(" ", text)
    words = [word for word in re.findall(r"[^\s/\\,;()_>-]+", text) if not FILLER.fullmatch(word)]
    if not 1 <= len(words) <= 2 or not all(word in VERBS for word in words):
        return None
    verbs = [VERBS[word] for word in words]
    if verbs == ["yes", "no"] or (mentions_das and verbs in (["split"], ["yes"])):
        return Move("split", "no")
    if len(verbs) == 1:
        return None if mentions_das or re.search(r"\b(not|if|when)\b(?! allowed| possible)", text) else Move(verbs[0])
    first = next((verb for verb in PRECEDENCE if verb in verbs), None)
    if first is None or verbs[0] == verbs[1] or {"yes", "no"} & set(verbs):
        return None
    return Move(first, verbs[1 - verbs.index(first)])


def parse_insurance(text: str) -> Move | None:
    """`yes` for `take it`, and `no` for `decline`."""
    if re.fullmatch(r"(no?|false|decline|don'?t|do not|never)( (take|buy))?( it)?", text):
        return Move("no")
    return Move("yes") if re.fullmatch(r"(y|yes|true|take|buy|prendre|tomar|nehmen|i|only|it| )+", text) else None


def names_move(text: str) -> bool:
    """Whether a cell is a move, or has one among its words, as `Stand (else hit)` has."""
    verbs = {VERBS.get(word) for word in re.findall(r"\w{3,}", fold(text[:LONGEST_MOVE]))} - {None, "yes", "no"}
    return bool(parse_move(text) or (verbs and not VERSUS.search(text)))
