"""Finds a bot that hangs, and the view that it hangs on, long before a worker's deadline would."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread, local
from typing import NamedTuple, ParamSpec, TypeVar

from doorcard.bots.validation import BotError
from doorcard.engine import View

P = ParamSpec("P")
T = TypeVar("T")
_TICK = 0.25
_THREAD = local()


class _Call(NamedTuple):
    name: str
    view: View


def watched(name: str, view: View, fn: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Makes one call to a bot. It is timed if this thread is in :func:`with_timeout`."""
    calls: list[_Call] = getattr(_THREAD, "calls", [])
    calls.append(_Call(name, view))
    try:
        return fn(*args, **kwargs)
    finally:
        calls.clear()


def with_timeout(seconds: float, job: Callable[[], T]) -> T:
    """Raises BotError if one watched call takes this long. Only the process's end stops the bot."""
    result: Future[T] = Future()
    calls: list[_Call] = []

    def run() -> None:
        _THREAD.calls = calls
        try:
            result.set_result(job())
        except BaseException as error:
            result.set_exception(error)

    Thread(target=run, daemon=True).start()
    last, waited = None, 0.0
    # Time is counted in waits and not by the clock, so that Ctrl-Z costs a bot nothing.
    while not wait([result], _TICK).done:
        call = next(iter(calls[:]), None)
        last, waited = call, waited + _TICK if call is last else 0.0
        if call and waited >= seconds:
            raise BotError(
                f"{call.name} gave no answer in {seconds:g} seconds: it may be stuck in a loop.",
                call.view,
            )
    return result.result()
