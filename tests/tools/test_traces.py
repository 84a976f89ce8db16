import contextlib
import gzip
import random

import pytest

from engine.formats.bsp_reader import read_bsp
from engine.map.quake import quake_map
from engine.movement.profile import load_profile
from engine.system.errors import BadFileError
from tools.bench.moves import moves_per_second
from tools.traces import commands_of, read_rows, simulate_world_only
from tools.traces_csv import read_table

QW = load_profile("qw")
CLEAN = [{"yaw": -12.5, "forward": 400, "jump": 0}, {"yaw": 90.25, "forward": 400, "jump": 1}]


@pytest.fixture
def rows_of(tmp_path):
    def read(data):
        path = tmp_path / "input.csv"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_rows(path, QW)

    return read


@pytest.fixture(scope="module")
def e1m1(lq1):
    return quake_map(read_bsp((lq1 / "maps" / "e1m1.bsp").read_bytes(), "e1m1"))


@pytest.mark.parametrize(
    "data",
    [
        "yaw,forward,jump\n-12.5,400,0\n90.25,400,1",
        "\ufeffYaw;FORWARD;Jump\r\n-12,5;400;0\r\n90,25;400;1\r\n",
        'yaw,forward,jump\r"-12,5",400,FALSE\r"90,25",400,TRUE\r',
        "Jump;;\n;;\n yaw ; forward ; jump \n\n-12.5; 400; 0\n;;\n90.25;4E+02;1\n\n",
        "sep=;\nnotes;jump;forward;yaw;\n1,234.5;0;400;\u221212,5;\nx;1;400;90,25;\n",
        "yaw\tforward\tjump\n-12.5\t400\t0\n90.25\t400\t1\n".encode("utf-16"),
        "Essai n° 1\nyaw,forward,jump,côté\n-12.5,400,0\n90.25,400,1,é\n".encode("cp1252"),
        gzip.compress(b"yaw,forward,jump\n-12.5,400,0\n90.25,400,1\n", mtime=0),
    ],
    ids=["clean", "german", "quoted", "title", "sep", "unicode", "latin", "gzip"],
)
def test_spreadsheets_file_reads_as_the_clean_one(rows_of, data):
    assert rows_of(data) == CLEAN


@pytest.mark.parametrize(
    ("data", "values"),
    [
        ("yaw,forward\n0,1.200\n", [1.2]),
        ("forward\n1.200\n", [1.2]),
        ("yaw;forward\n0;1,200\n", [1.2]),
        ("yaw;forward\n0;1.200\n0;0.250\n", [1.2, 0.25]),
        ("yaw\tforward\n0\t1.200\n12.5\t3\n", [1.2, 3]),
        ('yaw,forward\n0,"1,200"\n0,"2,5"\n', [1.2, 2.5]),
    ],
)
def test_three_decimals_are_decimals_where_the_delimiter_or_a_number_says_so(rows_of, data, values):
    assert [row["forward"] for row in rows_of(data)] == values


def test_unknown_columns_are_named_but_not_results_and_labels(rows_of, caplog):
    assert rows_of("run,tick,time,yaw,Foward,out_x,mood,\n0,0,0,5,400,1,2,\n") == [{"yaw": 5}]
    assert [record.getMessage().partition("input.csv: ")[2] for record in caplog.records] == [
        "the column 'foward' is ignored; did you mean forward?",
        "the column 'mood' is ignored",
    ]


def test_one_column_keeps_its_decimal_commas(rows_of):
    assert rows_of("yaw\n12,5\n") == [{"yaw": 12.5}]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Title\nyaw,forward\n\n1,fast\n", "line 4, column forward: 'fast' is not a number"),
        ("yaw,x\n1,nan\n", "line 2, column x"),
        ("yaw,x\n1,1e99\n", "line 2, column x"),
        ("yaw,msec\n1,-5\n", "line 2, column msec"),
        ("yaw,forward\n12,5,400\n", "line 2, column 3"),
        ('yaw,x\n1,"1,234"\n', "line 2, column x"),
        ("yaw;x\n1,5;1.234\n", "line 2, column x"),
        ("yaw;forward\n0;400\n0;1.200\n", "line 3, column forward: '1.200' could be 1.2 or 1200"),
        ("yaw\tx\n0\t-1,200\n", "line 2, column x: '-1,200' could be -1.2 or -1200"),
        ("foward\n400\n", "'foward'.*did you mean forward"),
        ("yaw,Yaw\n1,2\n", "line 1, column yaw"),
        ('yaw,x\n1,"2\n3,4\n', "line 3"),
        ("1,2,3\n", "no header"),
        ("", "no header"),
        (b"PK\x03\x04", "save the sheet as CSV"),
        (gzip.compress(b"yaw\n1\n", mtime=0)[:-9], "cannot be read"),
    ],
)
def test_bad_table_gets_a_message_that_says_where(rows_of, data, message):
    with pytest.raises(BadFileError, match=f"input.csv: .*{message}"):
        rows_of(data)


def test_damaged_tables_load_or_get_a_message(rows_of):
    chance, loaded = random.Random(0), 0
    for _ in range(300):
        data = bytearray(b"yaw,forward,jump,impulse,x\n-12.5,400,0,7,1e3\n90.25,400,1,0,\n")
        for _ in range(2):
            data[chance.randrange(len(data))] = chance.choice(b'09-e.,;"\r\n\0\xff')
        with contextlib.suppress(BadFileError):
            loaded += len(commands_of(rows_of(bytes(data)), QW)) > 0
    assert 0 < loaded < 300


def test_missing_columns_are_zero_and_the_profiles_tick():
    commands = commands_of([{"yaw": 5}, {"msec": 20, "impulse": 7}], QW)
    assert commands[["yaw", "forward", "impulse"]].tolist() == [(5, 0, 0), (0, 0, 7)]
    assert commands["dt"].tolist() == [QW.tick, 0.02]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["qw", "nq", "vq3"])
@pytest.mark.parametrize("file", ["trace.csv", "trace.csv.gz"])
def test_trace_replays_itself_exactly(e1m1, tmp_path, name, file):
    profile, path = load_profile(name), tmp_path / file
    rows = [{"yaw": tick * 1.7, "forward": 127, "jump": tick % 30 == 0} for tick in range(200)]
    rows[50] |= {"vx": 300, "vz": 200}
    first = simulate_world_only(e1m1, profile, rows)
    first.write(path)
    again = simulate_world_only(e1m1, profile, read_rows(path, profile))
    assert again.rows == first.rows
    written = read_table(path, ["time", "out_x", "out_onground"])
    assert written[-1]["time"] == pytest.approx(199 * profile.tick)
    assert written[0]["out_x"] != written[-1]["out_x"]
    assert {row["out_onground"] for row in written} == {0, 1}


@pytest.mark.slow
def test_benchmark_runs_on_recorded_rows_and_on_generated_play(e1m1, shared, tmp_path):
    assert moves_per_second(e1m1) > 0
    assert moves_per_second(e1m1, shared / "reference" / "qw" / "e1m1.csv.gz") > 0
    (tmp_path / "keys.csv").write_text("yaw\n1\n")
    with pytest.raises(BadFileError, match="state in every row"):
        moves_per_second(e1m1, tmp_path / "keys.csv")
