"""`Searcher`: values worked out by hand, hidden cards, threads and Ctrl-C."""

import dataclasses
import json
import math
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from astragal import Game, Report, Searcher
from support import ASTRAGAL, PATIENCE, ROOT, TRICK, run

# The last turn before the draw. One die beats the higher of two 55 times in 216, and loses 125.
LAST_CHANCE = "8/8/8/3r4/4P3/8/8/8 w - - 99 1"
PAWN_BEATS_ROOK = 55 / (55 + 125)


def test_search_analysis_and_rollout_agree_with_the_odds_of_a_last_fight() -> None:
    game, searcher = Game("battle", LAST_CHANCE), Searcher(seed=0)
    report = searcher.search(game, depth=3, choices=["exd5"])
    assert report.best == report.lines[0].choice == "e4d5"
    assert report.expect == pytest.approx(PAWN_BEATS_ROOK, abs=1e-3)
    assert report.wdl == pytest.approx((PAWN_BEATS_ROOK, 0, 1 - PAWN_BEATS_ROOK), abs=1e-3)
    assert searcher.analyze(game, depth=2).attacks == pytest.approx({"e4d5": PAWN_BEATS_ROOK})
    [estimate] = searcher.rollout(game, ["exd5"], games=40)
    assert (estimate.choice, estimate.games) == ("e4d5", 40)
    assert abs(estimate.expect - PAWN_BEATS_ROOK) <= estimate.margin + 1e-6
    assert searcher.rollout(game, ["exd5"], games=40) == [estimate]


def test_a_mate_is_reported_in_moves() -> None:
    game = Game("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    [line] = Searcher().search(game, depth=3).lines
    assert (line.choice, line.mate, line.expect) == ("a1a8", 1, 1)
    game.play(line.choice)
    assert (Searcher().evaluate(game, "white"), Searcher().evaluate(game, "black")) == (1, 0)


def test_an_analysis_is_that_of_the_command() -> None:
    position = "startpos moves dice:6/1 e2e4 d7d5"
    flags = ["--variant", "chance", "--nodes", "3000", "--seed", "5", "--multipv", "3", "--json"]
    printed = json.loads(run(ASTRAGAL, "analyze", *flags, position).stdout)
    analysis = Searcher(level=0, seed=5).analyze(Game("chance", position), nodes=3000)
    assert analysis.expect == pytest.approx(printed["expect"], abs=1e-4)
    assert [(it.name, it.lines[0].choice) for it in analysis.prospects] == [
        (it["name"], it["bestmove"]) for it in printed["outcomes"]
    ]
    assert "exd5" in str(analysis)


def test_a_search_does_not_change_with_the_other_hand() -> None:
    def search(hand: str) -> Report:
        game = Game("trickster", f"{TRICK} hands=5,9/{hand} moves d1d5")
        return dataclasses.replace(Searcher(seed=1).search(game, "white", nodes=500), seconds=0)

    report = search("1,2")
    assert report == search("11,12")
    assert {line.choice for line in report.lines} == {"card:5", "card:9", "card:top"}
    assert sum(line.mix or 0 for line in report.lines) == pytest.approx(1, abs=1e-3)


def test_a_side_that_is_not_to_act_gets_a_value_and_no_choice() -> None:
    report = Searcher().search(Game("battle"), "black", depth=2)
    assert (report.best, report.lines) == (None, ()) and 0 < report.expect < 1
    with pytest.raises(ValueError, match="black has nothing to choose"):
        Searcher().choose(Game("battle"), "black", seconds=math.inf)


def test_a_pickled_searcher_keeps_its_level_seed_and_network() -> None:
    searcher = Searcher(2, seed=7, network=ROOT / "tests/released/1.0.0/battle.net")
    twin, game = pickle.loads(pickle.dumps(searcher)), Game("battle", "1. e4 d5")
    assert twin.evaluate(game) == searcher.evaluate(game) != Searcher().evaluate(game)
    choices = [[it.choose(game, nodes=500) for _ in range(12)] for it in (searcher, twin)]
    assert choices[0] == choices[1] and len(set(choices[0])) > 1


def test_bad_settings_and_limits_are_named(tmp_path: Path) -> None:
    for level in (-1, 21):
        with pytest.raises(ValueError, match="level"):
            Searcher(level)
    with pytest.raises(FileNotFoundError):
        Searcher(network=tmp_path / "missing.net")
    with pytest.raises(ValueError, match="README.md.*network"):
        Searcher(network=ROOT / "README.md")
    with pytest.raises(ValueError, match="seconds"):
        Searcher().search(Game(), seconds=math.nan)
    with pytest.raises(TypeError, match="movetime.*seconds"):
        Searcher().search(Game(), movetime=1)  # type: ignore[call-arg]
    with pytest.raises(ValueError, match="e2e5"):
        Searcher().rollout(Game(), ["e2e5"])
    with pytest.raises(ValueError, match="choices is empty"):
        Searcher().search(Game(), choices=[])
    with pytest.raises(ValueError, match="hand must be known"):
        Searcher().search(Game("trickster", f"{TRICK} hands=5,9/? moves d1d5"), "black")


def test_another_thread_runs_during_a_search_and_can_stop_it() -> None:
    searcher, game, has_begun = Searcher(), Game("battle"), threading.Event()
    with ThreadPoolExecutor() as pool:
        endless = pool.submit(
            searcher.search, game, seconds=math.inf, on_report=lambda _: has_begun.set()
        )
        try:
            assert has_begun.wait(PATIENCE)
            with pytest.raises(RuntimeError, match="busy"):
                searcher.search(game, depth=1)
            game.play("e4")
        finally:
            searcher.stop()
        assert endless.result(PATIENCE).best in Game("battle").legal()


def test_an_exception_in_on_report_ends_the_search() -> None:
    searcher = Searcher()
    with pytest.raises(ZeroDivisionError):
        searcher.search(Game(), seconds=math.inf, on_report=lambda _: 1 / 0)
    assert searcher.search(Game(), depth=2).depth == 2


INTERRUPTED = """
import math, signal, threading, astragal
signal.signal(signal.SIGINT, signal.default_int_handler)
searcher, game = astragal.Searcher(threads=2), astragal.Game("battle")

def say_when_busy():
    while True:
        try:
            searcher.evaluate(game)
        except RuntimeError:
            return print("busy", flush=True)

threading.Timer(0.1, say_when_busy).start()
try:
    searcher.{}
except KeyboardInterrupt:
    print("interrupted at depth", searcher.search(game, depth=2).depth)
"""


@pytest.mark.parametrize(
    "call",
    ["search(game, seconds=math.inf)", "analyze(game, depth=60)", "rollout(game, games=10**9)"],
)
def test_ctrl_c_ends_endless_work_and_leaves_the_searcher_fit_for_more(call: str) -> None:
    command = [sys.executable, "-c", INTERRUPTED.format(call)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout and process.stdout.readline() == "busy\n"
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=PATIENCE)[0] == "interrupted at depth 2\n"
        finally:
            process.kill()
