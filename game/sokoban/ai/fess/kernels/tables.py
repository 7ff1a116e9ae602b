"""Fills the tables that are worked out before a search, from the routes of a lone box."""

from game.sokoban.ai.fess.kernels.board import FREE, PLAYER, SIDES, FessBoard, State, flood, place_boxes
from game.sokoban.ai.fess.kernels.matching import MatchingCache, find_reachable_targets
from game.sokoban.ai.fess.kernels.routes import Routes, find_all_blocks, spread, spread_box
from solvers.compiled.record import UInt16s, record_kernel


@record_kernel
def measure(board: FessBoard, routes: Routes, position: State, ends: UInt16s, table: UInt16s) -> None:
    """Fill `table[end, stance]` with the steps to each of `ends`, with the boxes of `position` as walls."""
    place_boxes(board, position)
    find_all_blocks(board, routes, position.region)
    for index in range(len(ends)):
        spread(board, routes, board.back, position.region, ends[index], FREE)
        for stance in range(board.squares * SIDES):
            table[index, stance] = routes.distance[stance]


@record_kernel
def trace(board: FessBoard, routes: Routes, position: State, square: int) -> None:
    """Find the routes of the box on `square`, for a solution to be read from."""
    place_boxes(board, position)
    flood(board, position, position.player, PLAYER)
    spread_box(board, routes, position.region, square)


@record_kernel
def find_hotspots(board: FessBoard, matching: MatchingCache, position: State) -> None:
    """Note each pair of squares where a box on one puts some target out of the reach of a box on the other."""
    tables = matching.tables
    for obstacle in range(board.squares):  # The first is the wall, which gives the table of the empty floor.
        if obstacle and (board.is_target[obstacle] or not tables[obstacle]):
            continue
        position.count, position.boxes[0] = 1, obstacle
        place_boxes(board, position)
        find_reachable_targets(board, matching, position.region, board.squares if obstacle else 0)
        for square in range(1, board.squares if obstacle else 0):
            if square != obstacle and not board.is_target[square] and tables[square] != tables[board.squares + square]:
                board.hotspot[square, obstacle] = board.hotspot[obstacle, square] = 1
