"""Turning a function into an engine."""

import contextlib
import os
import sys
from collections.abc import Callable

from astragal import _native

Bot = Callable[[_native.View], str]
"""A function that is given what its side may see, and returns one of `view.legal()`."""


def serve(bot: Bot, name: str | None = None, author: str = "unknown") -> None:
    """Speaks Astragal's protocol on standard input and output until `quit`, with `bot` to choose.

    The name defaults to that of the script. What the bot prints goes to standard error. If it
    raises an exception or makes an illegal choice, the referee is told the cause. The protocol's
    option `Seed` seeds the module `random`, so that a seeded match repeats.
    """
    if not callable(bot):
        raise TypeError(f"a bot is a function from a view to a choice, not {bot!r}")
    script = os.path.splitext(os.path.basename(sys.argv[0]))[0]
    sys.stdout.flush()
    with contextlib.redirect_stdout(sys.stderr):
        _native.serve(bot, name or script, author, sys.stdin.buffer)
