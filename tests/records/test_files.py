"""Decoding and TOML, which every reader of people's files shares."""

import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.counting import load_counting
from twentyone import InputError, load_rules
from twentyone.records.files import decode
from twentyone.records.toml_files import read_toml

UNICODE_FORMS = [
    (b"", "utf-8", "UTF-8"),
    (codecs.BOM_UTF8, "utf-8", "UTF-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le", "UTF-16"),
    (codecs.BOM_UTF16_BE, "utf-16-be", "UTF-16"),
]


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"), min_size=1), st.sampled_from(UNICODE_FORMS))
def test_unicode_text_reads_back_however_short(text, form):
    mark, codec, name = form
    assert decode(mark + text.encode(codec)) == (text, name)


@pytest.mark.parametrize("text", ["0Ü", '# Ü\nrules = "x"\n', '{"a":"菣 Größe"}', "婆婆 Ýr,2,3\r\n"])
@pytest.mark.parametrize(("mark", "codec", "encoding"), UNICODE_FORMS)
def test_text_with_bytes_that_look_like_half_a_surrogate_pair_reads_back(text, mark, codec, encoding):
    assert decode(mark + text.encode(codec)) == (text, encoding)


WESTERN = ["é", "€5", "Zoë", "A–7", "½", "Núñez", "Éric", "Größe", "Conceição", "“Bo”", "a\xa0\xa0b", "Ángel, Åsa"]


@pytest.mark.parametrize("text", [*WESTERN, '<?xml encoding="koi8-r"?>é', "x" * 300_000 + "’"], ids=len)
def test_windows_1252_reads_back_however_short(text):
    assert decode(text.encode("cp1252")) == (text, "Windows-1252")


@pytest.mark.parametrize("encoding", ["gbk", "big5"])
@pytest.mark.parametrize("names", ["婆婆", "阿明 小美", "大姐 李娜 二叔", "婆婆 阿明 小美"])
@pytest.mark.parametrize("rounds", [1, 40])
def test_chinese_names_in_an_old_encoding_are_refused_for_it(encoding, names, rounds):
    record = "".join(f'{{"player": "{name}", "stake": 2, "cards": "TH 9S 9C 8D"}}' for name in names.split())
    with pytest.raises(InputError, match=r"Line 2 is not UTF-8 .* encoding .* GBK or Big5"):
        decode(("{}\n" + f"{record}\n" * rounds).encode(encoding))


@pytest.mark.parametrize("mark", [mark for mark, _, _ in UNICODE_FORMS])
def test_an_empty_file_is_empty_text_with_no_warning(mark, caplog):
    assert (decode(mark).text, caplog.text) == ("", "")


@pytest.mark.parametrize("load", [load_rules, load_counting])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a." * 32 + "a = 1", "at most 32 levels"),
        ("[" + "a." * 3000 + "a]", "at most 32 levels"),
        ("[[" + "a \t. " * 3000 + "a]]", "at most 32 levels"),
        ("x = {" + """"\\"#".'='.""" * 1000 + "a = 1}", "at most 32 levels"),
        ("a\N{NO-BREAK SPACE}.−." * 1000 + "a = 1", "at most 32 levels"),
        ("a = " + "[" * 30_000, "nested too deeply"),
        ("a = " + "{a = " * 10_000, "nested too deeply"),
    ],
    ids=["key", "header", "spaced", "quoted", "pasted", "lists", "tables"],
)
def test_deep_toml_is_refused(tmp_path, load, text, cause):
    path = tmp_path / "deep.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        load(path)


def test_dots_in_comments_and_numbers_are_no_key():
    text = f"# {'.' * 300}\nnumbers = [{'1.5, ' * 300}]\n{'a.' * 31}a = 1"
    assert read_toml(text.encode(), InputError)["numbers"] == [1.5] * 300


def test_curly_quotes_from_a_text_editor_are_quotes_except_inside_a_string():
    text = 'base = “vegas” # or “casino”\nplays = [\n  “hard 16”,\n]\nname = "my “best” count"'
    assert read_toml(text.encode(), InputError) == {"base": "vegas", "plays": ["hard 16"], "name": "my “best” count"}


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u2009", "\u3000", "\u200b"])
def test_a_pasted_space_is_a_space(tmp_path, space):
    (tmp_path / "house.toml").write_text(f"base = ‘casino’\ndecks{space}= 4\n", encoding="utf-8")
    assert load_rules(tmp_path / "house.toml").decks == 4
