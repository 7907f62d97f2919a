"""The plainest right answers to lesson 06's exercises."""

import heapq

from lesson_lib import TileMap
from lesson_lib.tilemap import Cell


def count_steps(tilemap: TileMap, start: Cell, goal: Cell) -> int | None:
    frontier = [start]
    steps = {start: 0}
    while frontier:
        current = frontier.pop(0)  # the cell that has waited longest
        if current == goal:
            return steps[goal]
        x, y = current
        for neighbor in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if not tilemap.is_blocked(neighbor) and neighbor not in steps:
                steps[neighbor] = steps[current] + 1
                frontier.append(neighbor)
    return None


def find_path(tilemap: TileMap, start: Cell, goal: Cell) -> list[Cell] | None:
    frontier: list[tuple[float, Cell]] = [(0, start)]  # pairs of f and a cell
    cost_so_far: dict[Cell, float] = {start: 0}
    came_from: dict[Cell, Cell] = {}
    while frontier:
        _, current = heapq.heappop(frontier)  # the cell with the least f
        if current == goal:
            path = [goal]
            while path[-1] != start:  # follow the arrows back
                path.append(came_from[path[-1]])
            return list(reversed(path))
        x, y = current
        for neighbor in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if tilemap.is_blocked(neighbor):
                continue
            g = cost_so_far[current] + tilemap.cost(neighbor)
            if neighbor not in cost_so_far or g < cost_so_far[neighbor]:  # the best way so far
                cost_so_far[neighbor] = g
                came_from[neighbor] = current
                h = abs(neighbor[0] - goal[0]) + abs(neighbor[1] - goal[1])
                heapq.heappush(frontier, (g + h, neighbor))
    return None


mend_a_star = find_path


def eight_neighbors(tilemap: TileMap, cell: Cell) -> set[Cell]:
    x, y = cell
    found = set()
    for to_x in [x - 1, x, x + 1]:
        for to_y in [y - 1, y, y + 1]:
            # The cell that the move ends on, and the two that a diagonal move passes between.
            passed = (to_x, to_y), (to_x, y), (x, to_y)
            if (to_x, to_y) != cell and not any(tilemap.is_blocked(each) for each in passed):
                found.add((to_x, to_y))
    return found
