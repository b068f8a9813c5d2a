#!/bin/sh
# Makes .venv with the given Python, or says what to install.
python=$1

if ! command -v "$python" >/dev/null 2>&1; then
    echo "Doorcard needs Python 3.11 or later, and there is no $python here." >&2
    echo "Install it from python.org or your package manager (Debian, Ubuntu: apt install python3 python3-venv)." >&2
    exit 1
fi
if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "Doorcard needs Python 3.11 or later, and $python is $("$python" --version 2>&1)." >&2
    echo "Install a newer one from python.org or your package manager, then name it: make play PYTHON=python3.12" >&2
    exit 1
fi
if "$python" -c 'import platform, sys
sys.exit((sys.platform, platform.machine()) != ("darwin", "x86_64") or sys.version_info < (3, 14))'; then
    echo "On an Intel Mac Doorcard needs Python 3.11 to 3.13, as Numba has no build for later ones there." >&2
    echo "Install one from python.org, then name it: make play PYTHON=python3.13" >&2
    exit 1
fi
if ! "$python" -c 'import ensurepip, venv' 2>/dev/null; then
    echo "$python cannot make a virtual environment: its venv module is missing." >&2
    echo "Install it (Debian, Ubuntu: sudo apt install python3-venv) and try again." >&2
    exit 1
fi
"$python" -m venv .venv
