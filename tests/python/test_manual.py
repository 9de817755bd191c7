"""The examples in docs/python.md run, and print what the page says."""

import doctest
import re
import shlex
import sys
from pathlib import Path

import pytest
from support import ASTRAGAL, ROOT, run

MANUAL = ROOT / "docs" / "python.md"
TEXT = MANUAL.read_text(encoding="utf-8")
[SAMPLE_BOT] = re.findall(r"```python\n(# bot\.py\n.*?)```", TEXT, re.DOTALL)


@pytest.fixture(autouse=True)
def beside_the_sample_bot(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "bot.py").write_text(SAMPLE_BOT)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


def test_the_sessions_print_what_is_shown() -> None:
    failed, tried = doctest.testfile(
        str(MANUAL), module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8"
    )
    assert (failed, tried) == (0, TEXT.count("\n>>> "))


def test_the_sample_bot_is_short_and_plays_the_match_that_is_shown() -> None:
    assert len(SAMPLE_BOT.splitlines()) < 20
    [command] = re.findall(r"^    astragal (match .*)", TEXT, re.MULTILINE)
    words = shlex.split(command.replace("cmd=python", f"cmd={sys.executable}"))
    finished = run(ASTRAGAL, *words, "--out", "games.jsonl")
    assert finished.returncode == 0 and "Grabber" in finished.stdout, finished.stderr
    assert "illegal" not in Path("games.jsonl").read_text()
