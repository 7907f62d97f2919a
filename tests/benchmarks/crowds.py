"""`colliding_pairs` beside SciPy's k-d tree, and beside itself on larger and awkward crowds."""

import time
import tracemalloc
from functools import partial

import numpy as np
from scipy.spatial import cKDTree

from lesson_lib.crowds import colliding_pairs
from tests.benchmarks.report import Row, print_table

COUNT = 100_000
RADIUS = 0.7


def crowd(count, touching=1):
    """Centres spread so that a circle overlaps `touching` others on average."""
    side = np.sqrt(count * np.pi * (2 * RADIUS) ** 2 / touching)
    return np.random.default_rng(1).uniform(0, side, (count, 2))


def tree_pairs(centers):
    return cKDTree(centers).query_pairs(2 * RADIUS, output_type="ndarray")


def best_ms(*jobs, rounds=7):
    """Each job's best time. They take turns, so that a busy moment slows them alike."""
    times = np.empty((rounds, len(jobs)))
    for turn, place in np.ndindex(times.shape):
        start = time.perf_counter()
        jobs[place]()
        times[turn, place] = time.perf_counter() - start
    return 1000 * times.min(axis=0)


def peak_mb(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def beside_the_tree():
    for name, touching in [("sparse", 0.1), ("1 overlap each", 1), ("4 overlaps each", 4)]:
        centers = crowd(COUNT, touching)
        ours, theirs = partial(colliding_pairs, centers, RADIUS), partial(tree_pairs, centers)
        assert set(map(tuple, ours().tolist())) == set(map(tuple, theirs().tolist()))
        work = f"colliding_pairs, 100,000 equal circles, {name}"
        yield Row(work, "cKDTree build + query_pairs", *best_ms(ours, theirs), "ms", goal=1.5)


def ten_times_the_circles():
    few, many = (partial(colliding_pairs, crowd(count), RADIUS) for count in (COUNT, 10 * COUNT))
    work, peer = "colliding_pairs, 1,000,000 circles", "10 × its own on 100,000"
    many_ms, few_ms = best_ms(many, few, rounds=4)
    yield Row(f"{work}, time", peer, many_ms, 10 * few_ms, "ms", goal=1 / 1.5)
    yield Row(f"{work}, memory", peer, peak_mb(many), 10 * peak_mb(few), "MB", goal=1 / 1.5)


def awkward_crowds():
    """Testing all pairs would take thousands of times longer, so a few times is the goal."""
    centers, radii = crowd(COUNT), np.full(COUNT, RADIUS)
    cases = {
        "one huge": (centers, np.append(radii[1:], 1e6)),
        "one at 1e300": (np.vstack([centers[1:], [1e300, -1e300]]), radii),
        "radii from 0.001 to 4": (centers, np.geomspace(0.001, 4, COUNT)),
    }
    plain = partial(colliding_pairs, centers, radii)
    for name, case in cases.items():
        times = best_ms(partial(colliding_pairs, *case), plain, rounds=3)
        work = f"colliding_pairs, 100,000 circles, {name}"
        yield Row(work, "its own on equal circles", *times, "ms", goal=0.1)


def run() -> list[Row]:
    return [*beside_the_tree(), *ten_times_the_circles(), *awkward_crowds()]


if __name__ == "__main__":
    print_table(run())
