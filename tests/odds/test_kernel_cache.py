"""A kernel's cache on disk never gives a stale result or a crash."""

import errno
import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from doorcard.odds import compiling

KERNEL = "from doorcard.odds.compiling import kernel\n@kernel\ndef double(n): return 2 * n\n"


@pytest.fixture
def run(tmp_path):
    """Defines a kernel afresh and calls it. Returns whether it came from the cache."""
    (tmp_path / "doubling.py").write_text(KERNEL)

    def run():
        double = runpy.run_path(str(tmp_path / "doubling.py"), run_name="__main__")["double"]
        assert double(21) == 42
        run.folder = Path(double.stats.cache_path)
        return bool(double.stats.cache_hits)

    return run


@pytest.mark.parametrize("kind", ["nbi", "nbc"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: bytes(4),
        lambda content: content[: len(content) // 2],
        lambda content: b"garbage" * 50,
        lambda content: content[:100] + bytes(20) + content[120:],
    ],
    ids=["empty", "zeros", "cut", "garbage", "changed"],
)
def test_a_damaged_file_is_compiled_again_and_replaced(run, kind, damage):
    assert not run()
    (file,) = run.folder.glob(f"doubling.*.{kind}")
    file.write_bytes(damage(file.read_bytes()))
    assert [run(), run()] == [False, True]


def test_a_full_disk_only_means_compiling_again(run, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", full)
        assert [run(), run()] == [False, False]
    assert [run(), run()] == [False, True]


def test_a_change_two_imports_away_compiles_again_and_leaves_no_old_files(tmp_path):
    sources = {
        "__init__.py": "",
        "odds/compiling.py": Path(compiling.__file__).read_text(),
        "stakes.py": "ANTE = 1",
        "pots/__init__.py": "",
        "pots/antes.py": "from doorcard.stakes import ANTE",
        "unrelated.py": "",
        "main.py": "from doorcard.odds.compiling import kernel\n"
        "from doorcard.pots import (\n    antes,\n)\n"
        "@kernel\ndef pot(players): return players * antes.ANTE\n"
        "print(pot(8), len(pot.stats.cache_hits))",
    }
    for name, text in sources.items():
        (tmp_path / "doorcard" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "doorcard" / name).write_text(text)

    def pot_and_hits():
        command = [sys.executable, "-m", "doorcard.main"]
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    assert pot_and_hits() == ["8", "0"]
    (tmp_path / "doorcard/unrelated.py").write_text("RAKE = 0")
    assert pot_and_hits() == ["8", "1"]
    (tmp_path / "doorcard/stakes.py").write_text("ANTE = 25")
    assert pot_and_hits() == ["200", "0"]
    assert sorted(file.suffix for file in tmp_path.rglob("*.nb?")) == [".nbc", ".nbi"]
