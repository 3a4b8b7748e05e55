"""Times entrants in turn, and prints rows in Markdown."""

import time

import numpy as np


def seconds_of(call):
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def best_times(calls, count, rounds=5):
    """Nanoseconds for each of `count` items, by entrant."""
    times = [[seconds_of(call) for call in calls] for _ in range(rounds)]
    return np.min(times, axis=0) * 1e9 / count


def table(*headings):
    print("\n|", " | ".join(headings), "|\n|---|" + "--:|" * (len(headings) - 1))


def row(name, times, ratio):
    figures = [f"{ns:,.0f}" if ns >= 100 else f"{ns:.3g}" for ns in times]
    print("|", " | ".join([name, *figures, f"{ratio:.3g}x"]), "|", flush=True)
