import json
from contextlib import suppress

import pytest
from hypothesis import given

from asobiba import InvalidSetup
from asobiba.match.record import load_record, read_record, record_bytes
from tests.fuzzing import damaged, fuzzed

RECORD = {"format": 1, "game": "jack", "seats": 2, "names": ["太郎", "花子"], "moves": ["1 bet 2"]}
TEXT = json.dumps(RECORD, ensure_ascii=False, indent=1)


def test_a_saved_record_loads_unchanged(tmp_path):
    (tmp_path / "match.json").write_bytes(record_bytes(RECORD))
    assert load_record(tmp_path / "match.json") == RECORD


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp932"])
def test_a_record_reads_the_same_however_it_was_saved(encoding):
    assert read_record(TEXT.replace("\n", "\r\n").encode(encoding), "f") == RECORD


def test_a_whole_number_may_be_written_with_a_point():
    assert repr(read_record(TEXT.replace(": 2", ": 2.0").encode(), "f")["seats"]) == "2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ('{\n"format": 1\n"game": 2}', "line 3"),
        ('{"seats": 2, "seats": 3}', "'seats' appears twice"),
        ('{"seats": NaN}', "not a number"),
        ('{"seats": ' + "9" * 5000 + "}", "not a number"),
        ('{"names": ["\\ud800"]}', "half of a character"),
        ("[" * 100_000, "nested too deeply"),
        ("[" * 50 + "]" * 50, "nested too deeply"),
        ("[]", "a JSON object"),
        (TEXT + " " * 2**21, "limit of 2 MB"),
    ],
    ids=range(10),
)
def test_a_bad_record_file_is_refused_with_its_name_and_cause(text, cause):
    with pytest.raises(InvalidSetup, match=rf"my\.json.*{cause}"):
        read_record(text.encode(), "my.json")


@fuzzed
@given(damaged(TEXT.encode()))
def test_a_damaged_record_is_refused_or_can_be_saved_again(data):
    with suppress(InvalidSetup):
        record = read_record(data, "f")
        assert json.loads(record_bytes(record)) == record
