"""What holds for the tests and for the examples in the docs alike."""

import os

import pytest

NEEDED_BY_PAGE = {"gymnasium.md": "gymnasium", "openspiel.md": "pyspiel"}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so a skip there means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("SKIPS_FAIL") and "real hands" not in str(report.longrepr):
        report.outcome = "failed"
    return report


def pytest_runtest_setup(item):
    if module := NEEDED_BY_PAGE.get(item.path.name):
        pytest.importorskip(module, reason=f"{item.path.name} needs an extra that is not installed")
