"""Reading counting files: TOML with a system or tags, bets, insurance and index plays; or tables of them."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeAlias

from twentyone.compute.checks import hundredths, number, whole
from twentyone.core.cards import DECK
from twentyone.core.chips import CHIP
from twentyone.core.errors import InputError, printable, quote, suggest
from twentyone.core.options import Choice
from twentyone.games.casino.counting import systems
from twentyone.games.casino.counting.systems import MOST_COUNT, SYSTEMS, Counting, System, system_named
from twentyone.games.casino.counting.tables import read_tables
from twentyone.games.casino.counting.written_plays import EXAMPLE, Settings, read_play
from twentyone.games.casino.engine.rules import BOXES, CasinoRules
from twentyone.games.casino.vocabulary.cards import parse_up_cards
from twentyone.games.casino.vocabulary.counts import Bet, parse_bet
from twentyone.games.casino.vocabulary.spelling import normalize
from twentyone.records.files import decode, one_or_more, read_named
from twentyone.records.toml_files import MOST_BYTES, read_toml

MOST_BET = 100_000
MOST_TAG = 20
MOST_PLAYS = 500
OWN_TAGS = "your own tags"
_SECTIONS = {"tags": "A = -1", "set": "decks = 2", "bets": "2 = 4, for a bet of 4 from a count of 2"}
_READERS: dict[str, Callable[[str, Any], object]] = {
    "name": lambda _, name: quote(quote(name)),  # Escaped before it is cut, so that what we write reads back the same.
    "true_count": Choice(systems.CONVERSIONS).read,
    "decks_left": Choice(systems.DECKS_LEFT).read,
    "start": lambda name, given: Fraction(hundredths(name, given, -1000, 1000, "-20"), 100),
    **dict.fromkeys(("enter", "leave", "insurance"), partial(whole, least=-MOST_COUNT, most=MOST_COUNT)),
    "penetration": partial(number, least=0, most=1, example="0.75 for 75%"),
}
"""For the settings that need only a check of their own value."""
_KEYS = ("system", *_READERS, "side_count", "plays", "rules", *_SECTIONS)
_FIRST_SETTING = r"\A(\s|#.*+)*+(\[+[a-z][\w.\s]*\]|(?!sep=)[a-z][\w.\xa0−]* *=)"
_TOML_LINE = re.compile(rf"(?m)^[ \t]*(({'|'.join(_KEYS)}) *=|\[(bets|tags|set)\])|{_FIRST_SETTING}")
_TABLE_ROW = re.compile(r"""(?m)^ *\||^[^#"'“=\n,;\t]*([,;\t])\w[^=\n,;\t]*\1\w""")
_DEFAULTS = vars(Counting(name="", tags=(), conversion=""))


class HasCounting(Protocol):
    @property
    def counting(self) -> Counting: ...


Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Any] | Counting | HasCounting
Count: TypeAlias = Source | Sequence[Source]


class Reading(NamedTuple):
    counting: Counting
    notes: tuple[str, ...]
    """Sentences on how the files were read, where they could be read another way."""


def read_counting(given: Count) -> Reading:
    """Read a system's name, a file, a dict or a result, or several of them as one. With no bets, the bet is flat."""
    notes: list[str] = []
    read = [(source, _read_source(source, notes)) for source in one_or_more(given)]
    settings: Settings = {}
    try:
        for source, more in read:  # noqa: B007 - a refusal names the last
            _merge(settings, more)
        return _completed(settings, notes)
    except InputError as error:
        raise InputError(f"{printable(str(source))}: " * isinstance(source, str | os.PathLike) + str(error)) from None


def parse_counting(data: bytes | str, system: System | None = None) -> Reading:
    """One file's bytes or text. `system` is for a file that names none."""
    notes: list[str] = []
    settings = _read_file(data, notes)
    if system and "tags" not in settings:
        settings |= _of_system(system)
        notes.append(f"The file names no counting system, so it is read as {system.name}.")
    return _completed(settings, notes)


def _completed(settings: Settings, notes: list[str]) -> Reading:
    if "tags" not in settings:
        mend = f'Choose one to go with it, from {", ".join(SYSTEMS)}; or name it in a title, or as system = "hi-lo"'
        raise InputError(f"no counting system is named. {mend}")
    if "conversion" not in settings:
        deck = settings["rules"].deck_cards if "rules" in settings else DECK
        settings |= {"conversion": systems.usual_conversion(settings["tags"], deck), "conversion_follows_deck": True}
    counting = Counting(**{"name": settings.pop("system"), **settings})
    if counting.conversion == "none" and counting.decks_left != "exact":
        raise InputError('decks_left is for a true count, not a running count; remove it, or add true_count = "floor"')
    if counting.enter is not None and counting.leave is not None and counting.leave > counting.enter:
        raise InputError(
            f"leave = {counting.leave} is above enter = {counting.enter}, so a shoe would be left as it is entered; "
            "give a leave that is no higher"
        )
    return Reading(counting, tuple(dict.fromkeys(notes)))


def _read_source(source: Any, notes: list[str]) -> Settings:
    if isinstance(source, Mapping):
        return _of_toml(_as_toml(source), notes)
    if isinstance(counting := getattr(source, "counting", source), Counting):
        # What it leaves at the default, another source may give.
        fields = {**vars(counting), "conversion": counting.stated_conversion(), "conversion_follows_deck": None}
        given = {key: value for key, value in fields.items() if value not in (None, _DEFAULTS[key])}
        bets = {"bets": counting.bets, "boxes": counting.boxes} if counting.has_bets else {}
        return {"system": given.pop("name", ""), **given, **bets}
    if isinstance(source, str) and not re.search(r"[./\\]", source) and (system := system_named(source)):
        return _of_system(system)
    expected = "count is a system's name, a counting file's path, a dict, or a result of indices or ramp"
    read = partial(_read_file, notes=notes)
    return read_named(source, read, MOST_BYTES, kind="counting system", names=SYSTEMS, expected=expected)


def _as_toml(value: Any, depth: int = 2) -> Any:
    """A dict as TOML would give it: with text for keys, lists for tuples, and Python's values for NumPy's."""
    if hasattr(value, "items") and depth:
        return {str(key): _as_toml(each, depth - 1) for key, each in value.items()}
    return value.tolist() if hasattr(value, "tolist") else list(value) if isinstance(value, tuple) else value


def _read_file(data: bytes | str, notes: list[str]) -> Settings:
    mend = 'write each setting once, and words in quotes, as in system = "hi-lo" or 2 = "2x50"'
    try:
        file = read_toml(data, lambda detail: InputError(f"this is not TOML: {detail}; {mend}"))
    except InputError:
        data = data.encode() if isinstance(data, str) else data
        text = "" if data.startswith((b"PK", b"%PDF")) else decode(data).text
        if not text or not _TOML_LINE.search(text) or _TABLE_ROW.search(text):
            plays, others = read_tables(data, notes)
            settings = _merge({}, *plays, *(_of_toml(other, notes) for other in others))
            known = [_of_system(system) for system in SYSTEMS.values() if system.tags == settings.get("tags")]
            return settings | dict(*known)
        raise
    if not file:
        raise InputError('it has no settings; start it with a line such as system = "hi-lo"')
    return _of_toml(file, notes)


def _merge(settings: Settings, *more: Settings) -> Settings:
    for key, value in (item for each in more for item in each.items()):
        if key == "plays":
            settings[key] = (*settings.get(key, ()), *value)
            if len(settings[key]) > MOST_PLAYS:
                raise InputError(f"there are over {MOST_PLAYS} plays, counting each hand against each card; give fewer")
        elif settings.setdefault(key, value) != value and key != "system":
            what = {"tags": "the system", "conversion": "true_count", "boxes": "bets"}.get(key, key)
            raise InputError(f"{what} is given twice, and differently; keep one of them")
    return settings


def _of_system(system: System) -> Settings:
    return {"system": system.name, "tags": tuple(map(Fraction, system.tags))}


def _of_toml(file: Mapping[str, Any], notes: list[str]) -> Settings:
    for key, value in file.items():
        if key not in _KEYS:
            raise InputError(f'there is no setting "{quote(key)}". {suggest(key, _KEYS)}')
        if key in _SECTIONS and not (isinstance(value, dict) and (value or key == "set")):
            raise InputError(f"{key} must be a [{key}] table, with lines such as {_SECTIONS[key]}")
        # TOML puts a line added at the end of the file under its last table.
        if key in _SECTIONS and (stray := [name for name in value if name in _KEYS]):
            raise InputError(f"{stray[0]} is under [{key}]; move it to the top of the file")
    if "system" in file and "tags" in file:
        raise InputError(f"give either system, one of {', '.join(SYSTEMS)}, or a [tags] table of your own")
    if "set" in file and "rules" not in file:
        raise InputError('[set] changes a preset; name one at the top of the file, as in rules = "vegas"')
    return _merge({}, *(each for key, value in file.items() for each in _setting(key, value, file, notes)))


def _setting(key: str, value: Any, file: Mapping[str, Any], notes: list[str]) -> Iterator[Settings]:
    if key == "system":
        if (system := system_named(quote(value))) is None:
            raise InputError(f'there is no system "{quote(value)}". {suggest(quote(value), SYSTEMS)}')
        yield _of_system(system)
    elif key == "rules":
        if (preset := quote(value).strip().lower()) not in CasinoRules.PRESETS:
            raise InputError(f'there is no casino preset "{preset}". {suggest(preset, CasinoRules.PRESETS)}')
        yield {key: CasinoRules.from_preset(preset).changed(file.get("set", {}))}
    elif key == "plays":
        yield from _plays(value, notes)
    elif key == "tags":
        yield {"system": OWN_TAGS, key: _tags(value)}
    elif key == "bets":
        yield _bets(value)
    elif key == "side_count":
        if quote(value).strip().lower() not in ("ace", "aces", "a"):
            raise InputError(f'there is no side count of "{quote(value)}"; the only one is side_count = "ace"')
        yield {key: "ace"}
    elif key in _READERS and (value or key != "name"):
        yield {"conversion" if key == "true_count" else key: _READERS[key](key, value)}


def _tags(given: Mapping[str, object]) -> tuple[Fraction, ...]:
    tags: dict[int, Fraction] = {}
    for card, written in given.items():
        if not (values := parse_up_cards(normalize(card).strip())):
            raise InputError(f'"{quote(card)}" under [tags] is not a card; write A, 2 to 9, T, or a range')
        tag = Fraction(hundredths(f"the tag of {quote(card)}", written, -MOST_TAG, MOST_TAG, "-1 or 0.5"), 100)
        if any(tags.setdefault(value, tag) != tag for value in values):
            raise InputError(f"{quote(card)} has a different tag from another card of its value; give them one tag")
    if missing := [rank for value, rank in enumerate("A23456789T", start=1) if value not in tags]:
        raise InputError(f"the tags have no line for {', '.join(missing)}; give every card a tag, even of 0")
    return tuple(tags[value] for value in sorted(tags))


def _bets(given: Mapping[str, object]) -> Settings:
    bets: dict[int, int] = {}
    boxes: dict[int, int] = {}
    for key, written in given.items():
        # TOML reads the key 1.5 as 5 within 1.
        if isinstance(written, dict) or not re.fullmatch(r"[+-]?[0-9]{1,9}", key):
            raise InputError(f'the line for "{quote(key)}" under [bets] must start with a whole number, as in 2 = 4')
        if (count := whole("a count of the bets", int(key), -MOST_COUNT, MOST_COUNT)) in bets:
            raise InputError(f"[bets] gives the count {count} twice; keep one of them")
        if isinstance(bet := parse_bet(normalize(written).strip()) if isinstance(written, str) else written, Bet):
            if not 1 <= bet.boxes <= BOXES:
                raise InputError(f'the bet at {count} is on {bet.boxes} boxes; put 1 to {BOXES} first, as in "2x50"')
            written, boxes[count] = bet
        elif isinstance(written, str):
            raise InputError(f'the bet at {count} is "{quote(written)}"; write 50, or "2x50" for two boxes')
        bets[count] = hundredths(f"the bet at {count}", written, 0, MOST_BET, "4, or 0 to sit out")
        if 0 < bets[count] < CHIP:
            raise InputError(f"the bet at {count} is under 1 chip; bet at least 1, or 0 to sit out")
    if not any(bets.values()):
        raise InputError("every bet is 0, so no round would be played; add a line such as 1 = 10")
    return {"bets": bets, "boxes": {count: each for count, each in boxes.items() if each > 1 and bets[count]}}


def _plays(given: object, notes: list[str]) -> Iterator[Settings]:
    if not isinstance(given, list) or len(given) > MOST_PLAYS:
        raise InputError(f"plays must be a list in square brackets of up to {MOST_PLAYS} plays, such as {EXAMPLE}")
    for place, text in enumerate(given, start=1):
        try:
            yield read_play(text, notes)
        except InputError as error:
            raise InputError(f'play {place}, "{quote(text)}": {error}') from None
