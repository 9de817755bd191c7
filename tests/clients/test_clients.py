"""Other people's programs drive the binary named by ASTRAGAL, and find nothing to warn about."""

import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

import chess
import chess.engine
from chess.engine import Limit, SimpleEngine

ASTRAGAL = os.environ["ASTRAGAL"]
CLIENT = Path(__file__).parents[2] / "docs" / "client.py"
POLYGLOT = shutil.which("polyglot") or "/usr/games/polyglot"
PATIENCE = 120


def is_over(board):
    return board.is_game_over() or board.is_fifty_moves() or board.is_repetition()


class PythonChess(unittest.TestCase):
    def setUp(self):
        # The library logs a warning for any line that it dislikes, and for any error output.
        self.enterContext(self.assertNoLogs("chess.engine", level="WARNING"))
        self.engine = self.enterContext(SimpleEngine.popen_uci(ASTRAGAL, timeout=PATIENCE))
        self.engine.configure({"Seed": 1, "Hash": 4})

    def check_line(self, board, info):
        """What tournament managers warn about: no score, or a line past the end of the game."""
        self.assertIsInstance(info["score"].relative.score(mate_score=100_000), int)
        board = board.copy()
        for move in info["pv"]:
            self.assertFalse(is_over(board), f"the line {info['pv']} runs on in {board.fen()}")
            self.assertIn(move, board.legal_moves)
            board.push(move)

    def play_out(self, board, limit, **options):
        while not is_over(board):
            result = self.engine.play(board, limit, info=chess.engine.INFO_ALL, **options)
            self.check_line(board, result.info)
            self.assertEqual(result.move, result.info["pv"][0])
            board.push(result.move)
        return board

    def test_whole_games_are_played_by_nodes_by_depth_and_by_the_clock(self):
        clock = Limit(white_clock=0.3, black_clock=0.3, white_inc=0.01, black_inc=0.01)
        for limit in (Limit(nodes=1), Limit(nodes=3000), Limit(depth=4), clock):
            self.play_out(chess.Board(), limit, game=object())

    def test_a_queen_mates_a_bare_king(self):
        board = self.play_out(chess.Board("8/8/8/4k3/8/8/8/KQ6 w - - 0 1"), Limit(nodes=30_000))
        self.assertTrue(board.is_checkmate())

    def test_no_line_runs_past_a_mate_or_a_draw(self):
        for fen in (
            "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1",  # mate in one
            "8/8/8/4k3/8/8/8/KR6 w - - 97 80",  # the fifty-move rule
            "8/8/8/4k3/3p4/2K5/8/6N1 w - - 0 1",  # the last pawn hangs
            "6k1/6p1/8/7Q/8/rr6/1q6/7K w - - 0 1",  # perpetual check
        ):
            board = chess.Board(fen)
            with self.engine.analysis(board, Limit(depth=9), multipv=3) as analysis:
                lines = [info for info in analysis if "pv" in info]
            self.assertTrue(lines)
            for info in lines:
                self.check_line(board, info)

    def test_pondering_survives_hits_and_misses(self):
        board, hits = chess.Board(), 0
        for turn in range(12):
            result = self.engine.play(board, Limit(depth=5), ponder=True)
            board.push(result.move)
            if turn % 2 and result.ponder:
                hits += 1
                board.push(result.ponder)
            elif not is_over(board):
                board.push(max(board.legal_moves, key=lambda move: move != result.ponder))
            if is_over(board):
                break
        self.assertGreater(hits, 0)

    def test_multipv_gives_different_moves_with_the_best_first(self):
        lines = self.engine.analyse(chess.Board(), Limit(depth=6), multipv=5)
        self.assertEqual(len({info["pv"][0] for info in lines}), 5)
        scores = [info["score"].white() for info in lines]
        self.assertEqual(scores, sorted(scores, reverse=True))

    def test_an_endless_analysis_can_be_stopped(self):
        with self.engine.analysis(chess.Board()) as analysis:
            next(info for info in analysis if info.get("depth", 0) >= 5)
        self.assertIn(analysis.wait().move, chess.Board().legal_moves)

    def test_a_mated_side_gets_a_score_and_no_move(self):
        board = chess.Board("R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1")
        result = self.engine.play(board, Limit(depth=3), info=chess.engine.INFO_ALL)
        self.assertIsNone(result.move)
        self.assertEqual(result.info["score"].relative, chess.engine.Mate(0))


class Polyglot(unittest.TestCase):
    def setUp(self):
        command = [POLYGLOT, "-noini", "-ec", ASTRAGAL]
        self.engine = self.enterContext(SimpleEngine.popen_xboard(command, timeout=PATIENCE))

    def test_a_whole_game_is_played_as_an_xboard_engine(self):
        self.assertIn("Astragal", self.engine.id["name"])
        board = chess.Board()
        while not is_over(board):
            move = self.engine.play(board, Limit(depth=3, time=PATIENCE)).move
            self.assertIn(move, board.legal_moves)
            board.push(move)

    def test_a_position_is_analysed_as_an_xboard_engine(self):
        board = chess.Board("4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1")
        info = self.engine.analyse(board, Limit(depth=4))
        self.assertEqual(info["pv"][0].uci(), "e4d5")


class GuideClient(unittest.TestCase):
    def run_client(self, *arguments, typed=""):
        command = [sys.executable, CLIENT, *arguments]
        return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=600)

    def test_it_is_under_100_lines(self):
        self.assertLess(len(CLIENT.read_text().splitlines()), 100)

    def test_it_plays_each_variant_to_the_end_and_shows_no_hand(self):
        for variant in ("battle", "chance", "trickster"):
            ended = self.run_client(variant)
            self.assertEqual((ended.returncode, ended.stderr), (0, ""))
            self.assertIn(ended.stdout.split()[-2], ("1-0", "0-1", "1/2-1/2"))
            self.assertNotRegex(ended.stdout, r"deal:\S*\d")

    def test_it_takes_a_persons_move_and_asks_again_after_a_wrong_one(self):
        shown = self.run_client("battle", "white", typed="e2e5\ne2e4\n").stdout
        self.assertRegex(shown, r"(?s)not one of the choices.*white> e2e4\n.*white> $")
