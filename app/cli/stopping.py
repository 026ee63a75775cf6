"""Ending on SIGTERM together with the processes that a command started, which would otherwise work on."""

import multiprocessing
import signal
from types import FrameType


def stop_children_on_sigterm() -> None:
    signal.signal(signal.SIGTERM, _stop)


def _stop(number: int, _: FrameType | None) -> None:
    signal.signal(number, signal.SIG_DFL)
    for child in multiprocessing.active_children():
        child.terminate()
    # Unwinding lets joblib free what it shares, and removes a result that is half written.
    raise SystemExit(128 + number)
