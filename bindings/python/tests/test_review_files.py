"""`inlay-review` loses nothing: no earlier file, no finished game, and no byte of a name."""

import gzip
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from inlay import read_pgn
from inlay._review import command

GAMES = "".join(
    f'[White "Ann {n}"]\n\n1. e4 e5 2. {move} *\n\n' for n, move in enumerate(["a3", "b3"])
)
posix = pytest.mark.skipif(os.name != "posix", reason="it needs signals, modes or links")

# The command, which says when it has come to the second game, and stays there.
STALLING = """
import sys, time
from inlay._review import command
review = command.review
def stall(game, **options):
    if game.headers["White"] == "Ann 1":
        print("here", flush=True)
        time.sleep(600)
    return review(game, **options)
command.review = stall
sys.exit(command.main())
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    paths = (os.path.abspath(path) for path in sys.path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(paths))
    monkeypatch.chdir(tmp_path)
    Path("games.pgn").write_text(GAMES)


def run(arguments, depth=2):
    return command.main(["--depth", str(depth), *arguments.split()])


@posix
@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("SIGINT", "old.pgn"),
        ("SIGTERM", "old.json"),
        ("SIGHUP", "old.html"),
        ("SIGKILL", "old.pgn"),
    ],
)
def test_a_signal_loses_neither_the_old_review_nor_a_finished_game(name, output, capsys):
    assert run(f"games.pgn -o {output}", depth=1) == run(f"games.pgn -o new-{output}") == 0
    old, number = Path(output).read_bytes(), getattr(signal, name)
    with subprocess.Popen(
        [sys.executable, "-c", STALLING, "games.pgn", "--depth", "2", "-o", output],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # Whatever started the tests may have left it ignored.
        preexec_fn=lambda: name == "SIGKILL" or signal.signal(number, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        process.send_signal(number)
        said = process.communicate()[1].decode()
    if name != "SIGKILL":
        assert process.returncode == 128 + number and f"{output}.unfinished" in said
    assert Path(output).read_bytes() == old

    capsys.readouterr()
    assert run(f"games.pgn -o {output}") == 0
    assert capsys.readouterr().err.count("is taken from") == 1
    assert Path(output).read_bytes() == Path(f"new-{output}").read_bytes() != old
    assert set(os.listdir()) == {"games.pgn", output, f"new-{output}"}


@pytest.mark.parametrize(("depth", "lost_bytes", "reused"), [(2, 0, 1), (3, 0, 0), (2, 5, 0)])
def test_only_a_whole_game_of_the_same_command_is_used_again(depth, lost_bytes, reused, capsys):
    Path("games.pgn.gz").write_bytes(gzip.compress(GAMES.encode()[: len(GAMES) // 2])[:-4])
    assert run("games.pgn.gz -o out.pgn") == 1
    journal = Path("out.pgn.unfinished")
    assert [game.pgn() for game in read_pgn(journal)] == [Path("out.pgn").read_text()]
    os.truncate(journal, journal.stat().st_size - lost_bytes)
    assert run("games.pgn -o out.pgn", depth) == 0
    assert capsys.readouterr().err.count("is taken from") == reused
    assert len(list(read_pgn("out.pgn"))) == 2 and not journal.exists()


@pytest.mark.parametrize("suffix", ["pgn", "json", "html"])
def test_a_game_that_fails_costs_no_other(data, suffix, capsys):
    assert run(f"{data}/review/second-game-fails.pgn -o out.{suffix}") == 1
    assert "game 2" in capsys.readouterr().err
    assert Path(f"out.{suffix}").read_text().count('"ok"') == 2


@pytest.mark.parametrize(
    ("name", "output"),
    [*((f"mine.{kind}",) * 2 for kind in ("pgn", "json", "html")), ("a.pgn.unfinished", "a.pgn")],
)
def test_a_file_of_another_kind_is_not_replaced(name, output):
    Path(name).write_text(GAMES)
    assert (run(f"games.pgn -o {output}"), Path(name).read_text()) == (2, GAMES)


def test_a_review_with_games_added_to_it_is_not_replaced():
    run("games.pgn -o out.pgn")
    Path("out.pgn").write_text(Path("out.pgn").read_text() + GAMES)
    assert run("games.pgn -o out.pgn") == 2


def test_the_input_is_not_written_to_by_any_handle(monkeypatch):
    run("games.pgn -o x.pgn")
    before = Path("x.pgn").read_bytes()
    with open("x.pgn") as reading, open("x.pgn", "a") as appending, monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", reading)
        assert run("- -o x.pgn --game 1") == 2
        patch.setattr(sys, "stdout", appending)
        assert run("x.pgn --game 1") == 2
    assert Path("x.pgn").read_bytes() == before


@posix
def test_a_replaced_file_keeps_its_mode_its_link_and_its_name():
    name = os.fsdecode(b"r\xe9ti.pgn") if sys.platform == "linux" else "reti.pgn"
    run(f"games.pgn -o {name}")
    os.chmod(name, 0o640)
    os.symlink(name, "link.pgn")
    assert run("games.pgn --game 2 -o link.pgn") == 0
    assert (os.stat(name).st_mode & 0o777, len(list(read_pgn(name)))) == (0o640, 1)
    assert set(os.listdir()) == {"games.pgn", "link.pgn", name}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_path_that_is_no_utf8_is_never_changed(data):
    os.rename("games.pgn", "r\udce9ti.pgn")
    os.symlink(next((data / "books").glob("*.bin")), "r\udce9ti.bin")
    assert run("r\udce9ti.pgn --option BookFile=r\udce9ti.bin -o out.pgn") == 0


@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Гёте, Ђорђе Пётр", "cp1251"),
        ("Шахматы", "cp866"),
        ("Wałęsa", "cp1250"),
        ("Réti", "latin-1"),
    ],
)
def test_names_are_written_back_as_they_came(name, encoding, is_named):
    game = f'[White "{name}"]\n\n1. e4 {{{name}}} *\n\n'
    others = b"" if is_named else game.encode()
    Path("games.pgn").write_bytes(game.encode(encoding) + others)
    for _ in range(2):
        assert run(f"games.pgn -o out.pgn {f'--encoding {encoding}' * is_named}") == 0
    written = Path("out.pgn").read_bytes()
    assert written.count(name.encode(encoding)) == 2
    assert written.count(name.encode()) == 2 * bool(others)


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("chess960-no-variant-tag", "--chess960"),
        ("letters-german", "--letters KDTLS"),
        ("cp1251", "--encoding cp1251"),
    ],
)
def test_a_message_names_the_flag_that_answers_it(data, name, flags, capsys):
    arguments = f"{data}/pgn-loose/needs-a-word/{name}.pgn -q -o out.json"
    run(arguments)
    assert flags.split()[0] in capsys.readouterr().err
    assert (run(f"{arguments} {flags}"), capsys.readouterr().err) == (0, "")


@pytest.mark.parametrize("suffix", ["pgn", "json", "html"])
def test_a_game_that_fails_is_not_lost_from_an_earlier_review(suffix, capsys):
    output = Path(f"out.{suffix}")
    run(f"games.pgn -o {output}")
    before = output.read_bytes()
    Path("games.pgn").write_text(GAMES.replace("b3", "b6"))
    assert (run(f"games.pgn -o {output}"), output.read_bytes()) == (1, before)
    assert "has more games" in capsys.readouterr().err
    output.unlink()
    assert run(f"games.pgn -o {output}") == 1
    assert "is taken from" in capsys.readouterr().err
    partial = output.read_bytes()
    assert run(f"games.pgn -o {output}", depth=3) == 1
    assert output.read_bytes() != partial


def test_the_input_loses_no_game_through_a_pipe(monkeypatch):
    run("games.pgn -o x.pgn")
    before = Path("x.pgn").read_bytes()
    reading, writing = os.pipe()
    os.write(writing, before)
    os.close(writing)
    with open(reading) as pipe:
        monkeypatch.setattr(sys, "stdin", pipe)
        assert (run("- -o x.pgn --game 1"), Path("x.pgn").read_bytes()) == (1, before)


@pytest.mark.parametrize(("stream", "arguments"), [("stdin", "-"), ("stdout", "games.pgn")])
def test_a_closed_stream_is_refused(stream, arguments, monkeypatch):
    monkeypatch.setattr(sys, stream, None)
    assert run(arguments) == 2


@pytest.mark.parametrize("form", ["{%s}", "; %s\n", "{%s}\r\n\r\n"])
def test_a_comment_after_the_last_game_is_kept(form):
    words = "Конец".encode("cp1251")
    Path("games.pgn").write_bytes(GAMES.encode() + form.encode() % words)
    assert run("games.pgn -o out.pgn") == 0
    first, last = read_pgn("out.pgn", encoding="cp1251")
    assert (len(first.comments(3)), last.comments(3)[1:]) == (1, ["Конец"])
