"""What the tests of the Python package share."""

import random
import subprocess
import sysconfig
from pathlib import Path

from astragal import View

ROOT = Path(__file__).parents[2]
VARIANTS = ("battle", "chance", "trickster", "chess")

# The command that the wheel installed.
ASTRAGAL = str(Path(sysconfig.get_path("scripts")) / "astragal")

# A folder with one sheet of format 2.
MARSH = ROOT / "tests" / "sheets"

# Trickster's Chess: White's queen on d1 may attack Black's rook on d5.
TRICK = "4k3/8/8/3r4/8/8/8/3QK3 w - - 0 1"

# The seconds after which a process counts as hung.
PATIENCE = 120


def random_bot(view: View) -> str:
    return random.choice(view.legal())


def run(*command: str | Path, input: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, input=input, capture_output=True, encoding="utf-8", timeout=PATIENCE
    )
