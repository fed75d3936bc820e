"""The manual's examples run, its links lead somewhere, and its option tables match the presets."""

import doctest
import re
from pathlib import Path

import pytest

import twentyone
from twentyone.games import GAMES

ROOT = Path(__file__).resolve().parent.parent
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


@pytest.mark.parametrize("page", [path for path, text in PAGES.items() if ">>>" in text], ids=lambda p: p.name)
def test_the_examples_run(page):
    # A closing fence would otherwise be read as part of the last example's output.
    text = re.sub(r"^```.*$", "", PAGES[page], flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize("game", list(GAMES), ids=lambda game: game.name)
def test_the_rules_page_gives_every_option_of_every_preset(game):
    presets = list(game.rules.PRESETS)
    lines = (line.split("|") for line in PAGES[ROOT / "docs/rules.md"].splitlines() if line.startswith("| `"))
    # An empty cell is the same as the first preset's.
    rows = [[cell.strip(" `") for cell in cells[1 : len(presets) + 2]] for cells in lines]
    for option in GAMES.presets[presets[0]].options():
        values = [str(getattr(GAMES.presets[preset], option)).lower() for preset in presets]
        assert [option, *values] in [[name, first, *(cell or first for cell in rest)] for name, first, *rest in rows]


def test_the_library_page_names_the_whole_public_api():
    members = [name for name in dir(twentyone.Round) if not name.startswith("_")]
    page = PAGES[ROOT / "docs/library.md"]
    assert [name for name in [*twentyone.__all__, *members] if not re.search(f"`{name}[`(]", page)] == []


def test_every_link_leads_to_a_file_and_a_heading():
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", PAGES[path], flags=re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    def is_broken(page, file, anchor):
        target = (page.parent / file).resolve() if file else page
        return not target.exists() or bool(anchor and anchor not in anchors(target))

    links = [(page, *link) for page, text in PAGES.items() for link in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", text)]
    assert [link for link in links if is_broken(*link)] == []
