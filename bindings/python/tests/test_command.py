"""The wheel's `inlay` command."""

import signal
import subprocess
import sys

import chess
import chess.engine

COMMAND = [sys.executable, "-m", "inlay_command"]


def test_it_speaks_uci():
    with chess.engine.SimpleEngine.popen_uci(COMMAND, timeout=60) as engine:
        board = chess.Board("6k1/5ppp/8/8/8/8/8/3RK3 w - - 0 1")
        assert engine.play(board, chess.engine.Limit(depth=4)).move.uci() == "d1d8"
        engine.quit()
        assert engine.returncode.result() == 0


def test_it_has_the_program_s_arguments_and_exit_status():
    assert b"searched: 400\n" in subprocess.check_output([*COMMAND, "perft", "2", "startpos"])
    refused = subprocess.run([*COMMAND, "analyse", "--file", "absent é"], capture_output=True)
    assert (refused.returncode, "error: absent é".encode() in refused.stderr) == (1, True)


def test_ctrl_c_ends_it():
    def restore():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(COMMAND, preexec_fn=restore, bufsize=0, **pipes) as program:
        program.stdin.write(b"isready\n")
        assert program.stdout.readline() == b"readyok\n"
        program.send_signal(signal.SIGINT)
        assert program.wait(60) == -signal.SIGINT
