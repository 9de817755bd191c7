"""Plays a variant with no rules code: python3 client.py battle|chance|trickster [white|black]

Name a side to play it yourself. Set ASTRAGAL if the program is not on your PATH.
"""

import os
import subprocess
import sys


class Astragal:
    """One engine process, as a referee or as a player."""

    def __init__(self, variant: str) -> None:
        program = os.environ.get("ASTRAGAL", "astragal")
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([program], stdin=pipe, stdout=pipe, encoding="utf-8")
        self.ask("uci", "uciok")
        self.ask(f"setoption name UCI_Variant value {variant}\nisready", "readyok")

    def ask(self, commands: str, reply: str = "") -> str:
        """Sends commands, and returns the rest of the line that starts with the word `reply`."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            word, _, rest = line.strip().partition(" ")
            if line.startswith("info string error:"):
                raise ValueError(rest.removeprefix("string error: "))
            if word == (reply or commands.split()[0]):
                return rest
        raise EOFError("the engine has ended")


def engine_choice(referee: Astragal, player: Astragal, side: str) -> str:
    view = referee.ask(f"view {side}")
    return player.ask(f"position {view}\ngo side {side} nodes 5000", "bestmove").split()[0]


def human_choice(referee: Astragal, side: str) -> str:
    position = referee.ask(f"fen {side}")
    for rank in position.split()[0].split("/"):
        print("".join(" ." * int(c) if c.isdigit() else f" {c}" for c in rank))
    legal = referee.ask(f"legal {side}").split()
    print(position, "\nChoose from:", *legal[:60], "..." if len(legal) > 60 else "")
    while (choice := input(f"{side}> ").strip()) not in legal:
        print("That is not one of the choices.")
    return choice


def play(variant: str, human: str = "") -> None:
    referee = Astragal(variant)
    players = {side: Astragal(variant) for side in ("white", "black") if side != human}

    def choice(side: str) -> str:
        if side == human:
            return human_choice(referee, side)
        return engine_choice(referee, players[side], side)

    while True:
        words = referee.ask("status").split()
        status = dict(zip(words[::2], words[1::2], strict=True))
        if status["actor"] == "none":
            break
        if status["actor"] == "chance":
            event = referee.ask("sample")
        elif status["actor"] == "both":
            event = choice("white") + "/" + choice("black").partition(":")[2]
        else:
            event = choice(status["actor"])
        referee.ask(f"play {event}")
        # The event itself may hold hidden cards, so print it as the watcher may see it.
        print(referee.ask(f"view {human or 'public'}").split()[-1])
    print(status["result"], status["reason"])
    for engine in (referee, *players.values()):
        engine.process.communicate("quit\n")


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["white"], ["black"]):
        sys.exit(__doc__)
    try:
        play(*sys.argv[1:])
    except (OSError, EOFError, ValueError) as error:
        sys.exit(f"error: {error}")
