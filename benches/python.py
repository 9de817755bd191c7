"""The Python package beside python-chess and PettingZoo's chess: python benches/python.py [SECONDS]

Each pair of loops does the same work by the same means. They run in turns, and are timed by the
process's CPU time. It needs a release build of the package, and `pip install chess pygame-ce`.
"""

import functools
import os
import random
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import astragal
import astragal.env
import chess
import numpy as np
from pettingzoo.classic.chess import chess as pettingzoo_chess

VARIANTS = ("chess", "battle", "chance", "trickster")
ROUNDS = 5
TARGET_RATIO = 5

# Plays one random game, and returns how many moves or steps it counted.
Loop = Callable[[random.Random], int]


def python_chess_playout(rng: random.Random) -> int:
    board = chess.Board()
    # The cheapest test of the end, since is_game_over would generate the moves again.
    while (moves := list(board.legal_moves)) and board.halfmove_clock < 100:
        board.push(rng.choice(moves))
    return board.ply()


def astragal_playout(variant: str, rng: random.Random) -> int:
    """Counts only moves and placements. Throws, stakes and cards take time and count nothing."""
    game, moves = astragal.Game(variant), 0
    while (actor := game.actor) != "none":
        if actor == "chance":
            game.play(game.sample(rng))
        elif actor == "both":
            game.play_sealed(rng.choice(game.legal("white")), rng.choice(game.legal("black")))
        else:
            game.play(rng.choice(game.legal()))
            moves += 1
    return moves


def episode(env: Any, rng: random.Random) -> int:
    env.reset(seed=rng.getrandbits(32))
    steps = 0
    for _ in env.agent_iter():
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.step(None)
        else:
            env.step(int(rng.choice(np.flatnonzero(observation["action_mask"] == 1))))
            steps += 1
    return steps


def rate(loop: Loop, rng: random.Random, seconds: float) -> float:
    start, count = time.process_time(), 0
    while (elapsed := time.process_time() - start) < seconds:
        count += loop(rng)
    return count / elapsed


def compare(title: str, rival: Loop, ours: dict[str, Loop], seconds: float) -> bool:
    """Prints the median rates and ratios, and says whether every ratio meets the target."""
    rng, loops = random.Random(1), {"rival": rival, **ours}
    rounds = [{name: rate(it, rng, seconds) for name, it in loops.items()} for _ in range(ROUNDS)]
    print(f"{title}: {statistics.median(rates['rival'] for rates in rounds):,.0f}")
    ratios = []
    for name in ours:
        ratios.append(statistics.median(rates[name] / rates["rival"] for rates in rounds))
        median = statistics.median(rates[name] for rates in rounds)
        print(f"  Astragal, {name:10} {median:9,.0f} {ratios[-1]:6.1f} times")
    return min(ratios) >= TARGET_RATIO


def main(seconds: float) -> None:
    playouts = compare(
        "Moves a second in random playouts, python-chess",
        python_chess_playout,
        {variant: functools.partial(astragal_playout, variant) for variant in VARIANTS},
        seconds,
    )
    environments = compare(
        "Steps a second, PettingZoo's chess",
        functools.partial(episode, pettingzoo_chess.env()),
        {variant: functools.partial(episode, astragal.env.env(variant)) for variant in VARIANTS},
        seconds,
    )
    if not (playouts and environments):
        sys.exit(f"A ratio is below {TARGET_RATIO}.")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 0.5)
