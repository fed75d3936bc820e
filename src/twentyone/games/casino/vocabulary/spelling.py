"""What every reader of people's words starts with: one spelling of each character, and limits of length."""

import re
import unicodedata

LONGEST_LABEL = 60
LONGEST_MOVE = 100
SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("│┃║", "|")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\x1a", "")
)
VERSUS = re.compile(r"[ _](?:vs?|versus|against|contr[aeo]|[gt]egen)\b\.? ?|_vs?_|(?<=[0-9at])vs?(?=[0-9atjqk])", re.I)


def normalize(text: str) -> str:
    """One spelling for all that Unicode holds equal, with plain dashes and spaces."""
    # A raised digit is a footnote's mark, and must not become part of a total.
    return unicodedata.normalize("NFKC", re.sub("[¹²³⁴-⁹]", "*", text)).translate(SIGNS)


def fold(text: str) -> str:
    """The text in lower case, and without accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.lower()))
