import os
import shutil
import subprocess
import sys
from pathlib import Path

import doorcard

ROOT = Path(__file__).parents[2]
NOTICE = "Compiling for the first run"


def python(*arguments, **settings):
    environment = {name: text for name, text in os.environ.items() if "NUMBA" not in name}
    environment |= {name: str(value) for name, value in settings.items()}
    done = subprocess.run(
        [sys.executable, *arguments], env=environment, cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def test_no_kernel_reads_or_writes_out_of_bounds(tmp_path):
    tests = [f"tests/odds/test_{name}.py" for name in ("exact", "ranking", "questions")]
    # Slow tests that reach no new corner of a kernel are left out.
    chosen = "not known_counts and not known_spot and not (agree and not stud8)"
    done = python(
        *("-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", chosen, *tests),
        NUMBA_BOUNDSCHECK=1,
        NUMBA_CACHE_DIR=tmp_path,
    )
    assert " passed" in done.stdout


def test_after_warming_up_no_question_compiles_anything():
    script = """if True:
        from numba.core import event
        from doorcard.odds import *
        warm_up()
        with event.install_recorder("numba:compile") as compiled:
            for game in ("stud", "stud8", "razz"):
                for hands in (["As Ad 7c", "(K K) 2c"], ["(h h)"] * 3, ["?? ?? ??"] * 8):
                    equity(hands, game=game, detail=True, precision=0.01)
                equity(["(A A) 2c 3c 4c 5c 6d", "(K K) 2d 3d 4d 5d"], game=game)
                outlook("As Ad 7c", game=game)
            evaluate_many([range(7)] * 2)
        print(len(compiled.buffer))
    """
    assert python("-c", script).stdout == "0\n"


def test_an_install_that_cannot_be_written_compiles_once_and_says_so(tmp_path):
    package = tmp_path / "site" / "doorcard"
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(doorcard.__file__).parent, package, ignore=ignore)
    # Permissions do not stop root, but a file where a folder is wanted stops anyone.
    blocked = package / "odds" / "__pycache__"
    blocked.touch()
    script = "from doorcard.odds import *; print(evaluate_many([range(7)]))"
    settings = {"PYTHONPATH": package.parent, "HOME": blocked, "XDG_CACHE_HOME": blocked}
    first, second = (python("-c", script, TMPDIR=tmp_path, **settings) for _ in range(2))
    assert first.stderr.count(NOTICE) == 1
    assert (second.stdout, second.stderr) == (first.stdout, "")

    (cache,) = tmp_path.glob("doorcard-kernels-*")
    cache.chmod(0o777)
    distrustful = python("-c", script, TMPDIR=tmp_path, **settings)
    assert (distrustful.stdout, distrustful.stderr) == (first.stdout, first.stderr)
