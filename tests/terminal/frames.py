"""Reading back what was drawn on a whole screen."""

import re

_ROW = re.compile(r"\x1b\[\d+;1H\x1b\[K")
_ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def plain(output):
    return _ESCAPE.sub("", _ROW.sub("\n", output))


def frames(output):
    return [plain(frame) for frame in output.split("\x1b[1;1H\x1b[K")[1:]]


def cards_in(text):
    return set(re.findall(r"(?:10|[2-9AJQK])[♠♥♦♣]", text))
