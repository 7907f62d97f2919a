"""Answers to lesson 06, written from its text alone."""

import heapq
import math
from collections import deque
from itertools import count, product

import numpy as np

from tests.exercises.outside import right, wrong

MOVES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
EIGHT = [move for move in product((-1, 0, 1), repeat=2) if any(move)]


def beside(tilemap, cell):
    cells = [(cell[0] + dx, cell[1] + dy) for dx, dy in MOVES]
    return [near for near in cells if not tilemap.is_blocked(near)]


def manhattan(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def trace(came_from, cell):
    path = []
    while cell is not None:
        path.append(cell)
        cell = came_from[cell]
    return path[::-1]


def search(tilemap, start, goal, guess=manhattan, cost=None, most_visits=math.inf):
    """A*, with the parts that answers get wrong as arguments."""
    cost = cost or tilemap.cost
    frontier, best, came_from, visited = [(0, start)], {start: 0}, {start: None}, set()
    while frontier and len(visited) < most_visits:
        _, cell = heapq.heappop(frontier)
        if cell == goal:
            return trace(came_from, goal)
        visited.add(cell)
        for near in beside(tilemap, cell):
            g = best[cell] + cost(near)
            if g < best.get(near, math.inf):
                best[near], came_from[near] = g, cell
                heapq.heappush(frontier, (g + guess(near, goal), near))
    return None


def carry_paths(tilemap, start, goal, rank, mark_on_push=False):
    """The bug hunt's search, with g carried apart from the rank."""
    frontier, visited = [(0, 0, [start])], set()
    while frontier:
        _, g, path = heapq.heappop(frontier)
        if path[-1] == goal:
            return path
        if mark_on_push or path[-1] not in visited:
            visited.add(path[-1])
            for cell in set(beside(tilemap, path[-1])) - visited:
                new_g = g + tilemap.cost(cell)
                heapq.heappush(frontier, (rank(new_g, manhattan(cell, goal)), new_g, [*path, cell]))
                if mark_on_push:
                    visited.add(cell)
    return None


@right("count_steps")
def by_a_queue(tilemap, start, goal):
    steps, queue = {start: 0}, deque([start])
    while queue and goal not in steps:
        cell = queue.popleft()
        for near in beside(tilemap, cell):
            if near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps.get(goal)


@right("count_steps")
def by_rings_of_complex_numbers(tilemap, start, goal):
    before, ring = set(), {complex(*start)}
    for steps in count():
        if not ring or complex(*goal) in ring:
            return steps if ring else None
        grown = {z + way for z in ring for way in (1, -1, 1j, -1j)} - before
        before, ring = (
            ring,
            {z for z in grown if not tilemap.is_blocked((int(z.real), int(z.imag)))},
        )


@right("count_steps")
def by_a_numpy_flood(tilemap, start, goal):
    floor = np.array(tilemap.rows).T == 0
    wet = np.zeros_like(floor)
    wet[start] = True
    for steps in count():
        if wet[goal]:
            return steps
        p = np.pad(wet, 1)
        grown = floor & (wet | p[2:, 1:-1] | p[:-2, 1:-1] | p[1:-1, 2:] | p[1:-1, :-2])
        if (grown == wet).all():
            return None
        wet = grown


@wrong("count_steps", "a longer way counted")
def pops_the_newest(tilemap, start, goal):
    """Uses a stack, so the search is depth-first."""
    steps, stack = {start: 0}, [start]
    while stack:
        cell = stack.pop()
        for near in beside(tilemap, cell):
            if near not in steps:
                steps[near] = steps[cell] + 1
                stack.append(near)
    return steps.get(goal)


@wrong("count_steps")
def turns_zero_into_none(tilemap, start, goal):
    """Gives None when the start is the goal."""
    return by_a_queue(tilemap, start, goal) or None


@wrong("count_steps", "a longer way counted")
def counts_the_cheapest_path(tilemap, start, goal):
    """Counts the steps of the cheapest path, which goes round mud."""
    path = search(tilemap, start, goal)
    return len(path) - 1 if path else None


@wrong("count_steps")
def allows_only_width_plus_height(tilemap, start, goal):
    """Gives up after width + height rings, too few for a winding way."""
    seen = {start}
    for steps in range(tilemap.width + tilemap.height + 1):
        if goal in seen:
            return steps
        seen |= {near for cell in seen for near in beside(tilemap, cell)}
    return None


@right("find_path")
def by_a_straight_line_guess(tilemap, start, goal):
    return search(tilemap, start, goal, guess=math.dist)


@right("find_path")
def by_relaxing_back_from_the_goal(tilemap, start, goal):
    to_go, next_cell, changed = {goal: 0}, {goal: None}, deque([goal])
    while changed:
        cell = changed.popleft()
        for near in beside(tilemap, cell):
            if to_go[cell] + tilemap.cost(cell) < to_go.get(near, math.inf):
                to_go[near], next_cell[near] = to_go[cell] + tilemap.cost(cell), cell
                changed.append(near)
    return trace(next_cell, start)[::-1] if start in to_go else None


@right("find_path")
def by_waiting_in_the_mud(tilemap, start, goal):
    queue, came_from = deque([(start, 1)]), {start: None}
    while queue:
        cell, wait = queue.popleft()
        if wait > 1:
            queue.append((cell, wait - 1))
            continue
        for near in beside(tilemap, cell):
            if near not in came_from:
                came_from[near] = cell
                queue.append((near, tilemap.cost(near)))
    return trace(came_from, goal) if goal in came_from else None


@wrong("find_path", "mud ignored")
def ignores_mud(tilemap, start, goal):
    """Prices every step at 1."""
    return search(tilemap, start, goal, cost=lambda cell: 1)


@wrong("find_path")
def gives_up_after_a_thousand(tilemap, start, goal):
    """Reports no way after visiting 1,000 cells."""
    return search(tilemap, start, goal, most_visits=1000)


@wrong("find_path", "a squared guess", "a guess that is too high")
def squares_the_guess(tilemap, start, goal):
    """Guesses with the squared distance, which is too high."""
    return search(tilemap, start, goal, guess=lambda a, b: math.dist(a, b) ** 2)


@wrong("find_path")
def has_no_path_to_itself(tilemap, start, goal):
    """Gives an empty list when the start is the goal."""
    return [] if start == goal else search(tilemap, start, goal)


@right("mend_a_star")
def by_carrying_g_and_f(tilemap, start, goal):
    return carry_paths(tilemap, start, goal, lambda g, h: g + h)


@right("mend_a_star")
def by_taking_h_off_again(tilemap, start, goal):
    frontier, visited = [(manhattan(start, goal), [start])], set()
    while frontier:
        f, path = heapq.heappop(frontier)
        if path[-1] == goal:
            return path
        if path[-1] not in visited:
            visited.add(path[-1])
            g = f - manhattan(path[-1], goal)
            for cell in beside(tilemap, path[-1]):
                f = g + tilemap.cost(cell) + manhattan(cell, goal)
                heapq.heappush(frontier, (f, [*path, cell]))
    return None


@right("mend_a_star")
def by_dropping_the_guess(tilemap, start, goal):
    return search(tilemap, start, goal, guess=lambda a, b: 0)


@wrong("mend_a_star", "greedy: ranked by h alone")
def ranks_by_the_guess_alone(tilemap, start, goal):
    """Turns the search greedy."""
    return carry_paths(tilemap, start, goal, lambda g, h: h)


@wrong("mend_a_star", "a guess that is too high")
def leans_on_the_guess(tilemap, start, goal):
    """Multiplies h by 1.5, so may pay a little too much on a long way."""
    return carry_paths(tilemap, start, goal, lambda g, h: g + 1.5 * h)


@wrong("mend_a_star", "a cell's cost is never lowered")
def closes_cells_when_found(tilemap, start, goal):
    """Marks a cell as visited when it is pushed, so a tie broken by h can lose a cheaper way."""
    return carry_paths(tilemap, start, goal, lambda g, h: (g + h, h), mark_on_push=True)


@wrong("mend_a_star")
def prices_mud_at_three(tilemap, start, goal):
    """Charges 3 for mud, so may wade where going round is cheaper."""
    return search(tilemap, start, goal, cost=lambda cell: min(tilemap.cost(cell), 3))


@right("eight_neighbors")
def by_free_blocks(tilemap, cell):
    x, y = cell
    return {
        (x + dx, y + dy)
        for dx, dy in EIGHT
        if not any(map(tilemap.is_blocked, product((x, x + dx), (y, y + dy))))
    }


@right("eight_neighbors")
def by_two_ways_round(tilemap, cell):
    straight = beside(tilemap, cell)
    second = [far for near in straight for far in beside(tilemap, near) if far != cell]
    return straight + [far for far in set(second) if second.count(far) == 2]


@right("eight_neighbors")
def by_quarter_turns(tilemap, cell):
    (x, y), (dx, dy), cells = cell, (1, 0), []
    for _ in range(4):
        if not tilemap.is_blocked((x + dx, y + dy)):
            cells.append((x + dx, y + dy))
            side, corner = (x - dy, y + dx), (x + dx - dy, y + dy + dx)
            if not tilemap.is_blocked(side) and not tilemap.is_blocked(corner):
                cells.append(corner)
        dx, dy = -dy, dx
    return cells


@wrong("eight_neighbors", "corner cutting")
def cuts_corners(tilemap, cell):
    """Looks only at where a step lands."""
    cells = [(cell[0] + dx, cell[1] + dy) for dx, dy in EIGHT]
    return [near for near in cells if not tilemap.is_blocked(near)]


@wrong("eight_neighbors", "corner cutting")
def needs_only_one_free_side(tilemap, cell):
    """Refuses a diagonal only when both cells beside it are walls."""
    return [
        (x, y)
        for x, y in cuts_corners(tilemap, cell)
        if not (tilemap.is_blocked((x, cell[1])) and tilemap.is_blocked((cell[0], y)))
    ]


@wrong("eight_neighbors", "a cell taken as its own neighbour")
def includes_standing_still(tilemap, cell):
    """Counts (0, 0) as a move."""
    return by_free_blocks(tilemap, cell) | {cell}


@wrong("eight_neighbors")
def takes_mud_for_a_corner(tilemap, cell):
    """Refuses a diagonal that brushes past mud."""
    return [
        (x, y)
        for x, y in cuts_corners(tilemap, cell)
        if manhattan((x, y), cell) == 1
        or tilemap.cost((x, cell[1])) == tilemap.cost((cell[0], y)) == 1
    ]
