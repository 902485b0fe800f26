"""Files as people really save them."""

import pytest
from msgspec import Struct

from wartable import InputError
from wartable.engine import files
from wartable.engine.names import find
from wartable.engine.schema import convert, overlaid

TOML = 'name = "Señor’s Café"\n\n[[units]]\ncount = 3\n'
JSON = '{\n"name": "Señor’s Café",\n"units": [{"count": 3}]\n}\n'
DATA = {"name": "Señor’s Café", "units": [{"count": 3}]}


class Unit(Struct):
    count: int = 1
    is_leader: bool = False


class Army(Struct):
    name: str = ""
    units: tuple[Unit, ...] = ()


def parse(text):
    return files.parse(text.encode() if isinstance(text, str) else text, "army.txt")


@pytest.mark.parametrize("text", [TOML, JSON], ids=["toml", "json"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_common_encoding_and_line_ending_is_read(text, newline, encoding):
    assert parse(text.replace("\n", newline).encode(encoding)).data == DATA


@pytest.mark.parametrize("text", [TOML, JSON], ids=["toml", "json"])
def test_title_lines_are_passed_over_and_reported(text):
    document = parse("My army, for Friday\n\n# a comment\n" + text)
    assert (document.data, document.unread) == (DATA, ('line 1: "My army, for Friday"',))


@pytest.mark.parametrize("title", ["[Draft] My army", "=== My army ===", "[Draft 2] - 30 points"])
def test_a_title_that_starts_like_data_is_still_a_title(title):
    document = parse(f"{title}\n{TOML}")
    assert (document.data, len(document.unread)) == (DATA, 1)


def test_a_word_processors_quotes_are_mended_only_where_they_break_the_file():
    assert parse("name =\xa0“Hand”").data == {"name": "Hand"}
    assert parse('name = "The “Hand”"').data == {"name": "The “Hand”"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        (" " * 200_000, "is empty"),
        ("Title\n\nname = \n", "not valid TOML.*line 3"),
        ('Title\n{"name": }', "not valid JSON.*line 2"),
        ("[1, 2]", "not a list"),
        ('{"a": 1, "a": 2}', '"a" appears twice'),
        ("a = nan", "a: must be a finite number"),
        ("[[units]]\na = -inf", "units #1, a: must be a finite number"),
        ('{"a": [1, NaN]}', "a #2: must be a finite number"),
        ('{"a": 1e999}', "finite"),
        ('{"a": 10000000000}', "no larger than"),
        ('{"a": ' + "9" * 5000 + "}", "too many digits"),
        ('{"a": "\\ud800"}', "broken character"),
        ('{"\\ud800": 1}', "broken character"),
        ('{"a":' * 30 + "1" + "}" * 30, "nested"),
        ('{"a":' + "[" * 100_000, "nested"),
        ("a = " + "[" * 100_000, "nested"),
        ("a = 1\n" + "a." * 100_000 + "a = 1", "nested"),
        ("a = 1\n" + "#" * files.MAX_BYTES, "larger than the limit of 256 KB"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_unusable_file_is_refused_with_its_name_and_the_cause(text, message):
    with pytest.raises(InputError, match=f"^army.txt(?!: is).*{message}"):
        parse(text)


@pytest.mark.parametrize("name", ["missing.toml", "", "nul\0.toml"])
def test_a_path_that_is_no_file_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="cannot be read"):
        files.read(f"{tmp_path}/{name}")


@pytest.mark.parametrize("name", ["folder", "missing/file.json", "nul\0.json", "x" * 300, "folder/.."])
def test_a_failed_write_is_reported_and_leaves_nothing_behind(tmp_path, name):
    (tmp_path / "folder").mkdir()
    with pytest.raises(InputError, match="cannot be written"):
        files.write_bytes(f"{tmp_path}/{name}", b"{}")
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]


def test_keys_match_whatever_their_case_and_values_may_be_typed_loosely():
    data = {"NAME": " Hand ", "Units": [{"Count": "+3", "Is Leader": "Yes"}]}
    assert convert(data, Army, "army") == Army("Hand", (Unit(3, True),))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"nmae": ""}, 'no key "nmae". Did you mean "name"'),
        ({"zzz": ""}, "Choose from: name, units"),
        ({"name": "", "Name": ""}, '"Name" appears twice'),
        ({"units": [{}, {"count": "many"}]}, "units #2, count: Expected a whole number, got text"),
        ({"units": {}}, "units: Expected a list"),
    ],
)
def test_a_wrong_key_or_value_is_refused_in_plain_words(data, message):
    with pytest.raises(InputError, match=f"^army: .*{message}"):
        convert(data, Army, "army")


@pytest.mark.parametrize("typed", ["Death's Héad", "DEATH’S HEAD", "deaths-head", " deathʼs  head "])  # noqa: RUF001
def test_names_match_whatever_their_case_accents_and_apostrophes(typed):
    assert find(typed, {"Death's Head": 1, "Death": 2}, "unit") == 1


def test_a_name_is_cut_short_and_made_harmless_before_it_is_quoted_back():
    with pytest.raises(InputError) as error:
        find("\x1b[2J" + "x" * 5000, {"Knight": 1}, "unit")
    assert str(error.value).isprintable()
    assert len(str(error.value)) < 200


@pytest.mark.parametrize("text", [TOML, JSON])
@pytest.mark.parametrize("fenced", ["```toml\n{}```\n", "\r\n  ~~~\r\n{}\r\n~~~~", "``` json\n{}"])
def test_a_file_in_a_code_fence_reads_like_a_clean_one(text, fenced):
    assert files.parse(fenced.format(text).encode(), "f") == files.Document(DATA, "f")


def test_remarks_round_a_fence_are_unread_and_errors_keep_their_lines():
    read = files.parse(f"Here it is:\n```\n{TOML}```\nHave fun".encode(), "f")
    assert (read.data, read.unread) == (DATA, ('line 1: "Here it is:"', 'line 8: "Have fun"'))
    with pytest.raises(InputError, match=r"^The file is not valid TOML: .* line 3"):
        files.parse(b"```\na = 1\nb =\n```", "The file")


def test_a_fence_inside_the_data_is_text():
    assert files.parse(b"a = '''\n```\nb\n```\n'''", "f").data == {"a": "```\nb\n```\n"}


def test_a_key_that_the_table_has_is_not_suggested_unless_it_is_only_a_default():
    with pytest.raises(InputError, match=r'no key "names"\. Choose from: units\.$'):
        convert({"Name": "A", "names": "B"}, Army, "f")
    with pytest.raises(InputError, match='Did you mean "name"'):
        convert(overlaid({"name": "A"}, {"names": "B"}), Army, "f")
