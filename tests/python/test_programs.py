"""The `astragal` command that the wheel installs, and bots as engines."""

import json
import shlex
import signal
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import astragal
import pytest
from support import ASTRAGAL, MARSH, PATIENCE, TRICK, VARIANTS, run


def bot_file(folder: Path, body: str) -> Path:
    """A script whose function has this one line for a body, on line 3."""
    path = folder / "my bot.py"
    path.write_text(
        f"import random, astragal\ndef choose(view):\n    {body}\nastragal.serve(choose)"
    )
    return path


def match(bot: Path, *flags: str | Path) -> list[astragal.Record]:
    out = bot.with_name("games.jsonl")
    out.unlink(missing_ok=True)
    engines = ["--engine", f"cmd={shlex.join([sys.executable, str(bot)])}"]
    engines += ["--engine", "builtin=random", "--nodes", "100", "--games", "2", "--seed", "1"]
    finished = run(ASTRAGAL, "match", *engines, "--out", out, *flags)
    assert out.exists(), finished.stderr
    return list(astragal.read_records(out))


def test_the_command_has_the_version_the_output_and_the_exit_statuses_of_the_binary() -> None:
    for command in ([ASTRAGAL], [sys.executable, "-m", "astragal"]):
        assert run(*command, "--version").stdout == f"astragal {astragal.__version__}\n"
        assert run(*command, input="go perft 3\n").stdout.endswith("Nodes searched: 8902\n")
        assert run(*command, "report", "no such file").returncode == 1
        assert run(*command, "--no-such-flag").returncode == 2


def test_ctrl_c_ends_the_command() -> None:
    def heed_ctrl_c() -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipe = subprocess.PIPE
    with subprocess.Popen(ASTRAGAL, stdin=pipe, stdout=pipe, preexec_fn=heed_ctrl_c) as process:
        assert process.stdin and process.stdout
        process.stdin.write(b"isready\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"readyok\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == -signal.SIGINT


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_bot_that_prints_plays_a_match_that_its_seed_repeats(
    variant: str, tmp_path: Path
) -> None:
    bot = bot_file(tmp_path, "print('hm', end=''); return random.choice(view.legal())")
    flags = ["--variant", variant, "--sheets", str(MARSH), "--warbands", "marsh"]
    records = match(bot, *flags)
    assert [records[0].white, records[1].black] == ["my bot", "my bot"]
    assert all(record.game().is_over() for record in records)
    assert [it.game().events for it in match(bot, *flags)] == [it.game().events for it in records]


@pytest.mark.parametrize(
    ("body", "cause"),
    [("return 1 / 0", "my bot.py line 3: ZeroDivisionError"), ("return 'e2e5'", "e2e5")],
)
def test_a_bots_fault_loses_the_game_and_is_recorded(body: str, cause: str, tmp_path: Path) -> None:
    first = match(bot_file(tmp_path, body), "--variant", "battle")[0]
    assert first.winner == "black" and cause in json.loads(first.to_json())["detail"]


def test_a_bot_is_shown_its_own_hand_and_clock_whatever_the_gui_sends(tmp_path: Path) -> None:
    bot = bot_file(tmp_path, "print(view.side, view.fen(), view.limits); return 'card:top'")
    commands = [
        "setoption name UCI_Variant value trickster",
        f"position fen {TRICK} hands=5,9/1,2 moves d1d5",
        "go side black wtime 9000 btime 1500 binc 250",
    ]
    finished = run(sys.executable, bot, input="\r\n".join(commands))
    assert (finished.stdout, finished.returncode) == ("bestmove card:top\n", 0)
    limits = {"clock": 1.5, "increment": 0.25}
    assert finished.stderr == f"black {TRICK} hands=?,?/1,2 moves d1d5 {limits}\n"


def test_a_bot_holds_its_answer_to_go_infinite_and_answers_the_queries(tmp_path: Path) -> None:
    commands = "go infinite\nisready\nstop\nstatus\ngo side black\nquit\nisready\n"
    finished = run(sys.executable, bot_file(tmp_path, "return 'Nf3'"), input=commands)
    assert finished.stdout.splitlines() == [
        "readyok",
        "bestmove g1f3",
        "status phase move actor white",
        "bestmove (none)",
    ]


@pytest.mark.parametrize("command", [[ASTRAGAL], [sys.executable, "-m", "astragal"]])
def test_the_board_seats_a_bot_and_starts_its_own_adviser(
    command: list[str], tmp_path: Path
) -> None:
    bot = shlex.join([sys.executable, str(bot_file(tmp_path, "return 'h2h4'"))])
    flags = ["gui", "--port", "0", "--nodes", "100", "--side", "black", "--engine", bot]
    with subprocess.Popen([*command, *flags], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            board = HTTPConnection(process.stdout.readline().split("/")[2], timeout=PATIENCE)

            def ask(route: str, body: str | None = None) -> Any:
                method = "POST" if body else "GET"
                board.request(method, f"/api/{route}", body, {"Content-Type": "application/json"})
                response = board.getresponse()
                assert response.status == 200, response.read()
                return json.load(response)

            for order in ("step", "hint"):
                ask(order, json.dumps({"version": ask("state")["version"]}))
            assert ask("record")["events"] == ["h2h4"]
        finally:
            process.kill()
