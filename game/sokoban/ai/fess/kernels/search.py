"""The main loop of one feature-space search. It returns after a budget of work, and resumes where it stopped.

Each round makes the move that the feature space chooses. It drops the new position if that is a deadlock or a repeat,
and otherwise adds it to its cell. Features and advisors only order the moves, so a search that runs out of moves has
tried them all.
"""

from typing import Annotated

from game.sokoban.ai.fess.kernels.advisors import LOST, best_advice, rank_of
from game.sokoban.ai.fess.kernels.board import (
    BOXES,
    FAR,
    PLAYER,
    SIDES,
    WALL,
    FessBoard,
    State,
    all_on_targets,
    copy_boxes,
    label_regions,
    place_boxes,
)
from game.sokoban.ai.fess.kernels.deadlocks import Deadlocks, has_corral_deadlock, has_quick_deadlock
from game.sokoban.ai.fess.kernels.moves import (
    CONNECTIVITY,
    FEATURES,
    MAX_MOVES,
    OUT_OF_PLAN,
    PACKING,
    Guide,
    Moves,
    decode_move,
    list_moves,
)
from game.sokoban.ai.fess.kernels.patterns import matches_since
from game.sokoban.ai.fess.kernels.routes import spread_box
from game.sokoban.ai.fess.kernels.tree import NO_NODE, Tree, load, look_up, store
from solvers.compiled.record import Int32s, Int64s, Record, UInt8s, UInt16s, record_kernel
from solvers.feature_space.space import (
    NONE,
    FeatureSpace,
    add_entry,
    choose_entry,
    has_room,
    offer_move,
    pack_features,
    take_move,
)

RUNNING, SOLVED, EXHAUSTED, TREE_FULL, SPACE_FULL, TOO_MANY_MOVES = range(6)
ADVICE_TRIES = 6
UNADVISED_WEIGHT = 4  # An advised move wears to as much in 16 tries.
MAX_ROOTS = 4 * BOXES  # A box adds at most three regions.
NOTHING = -1


class Workspace(Record):
    """The tables and scratch space that the searches in one direction share."""

    board: FessBoard
    deadlocks: Deadlocks
    moves: Moves
    ranks: Annotated[Int64s, MAX_MOVES]
    advised: Annotated[UInt8s, MAX_MOVES]
    covered_box: int  # the index of the box just moved, if the parent has a move to wherever it can go next
    last_move: int  # the move that led to `position`
    position: State
    trial: State
    must_move: int  # whether the level starts solved, so that the start is not yet the end


class SearchState(Record):
    """The settings of one search, and how far it has come."""

    number: int
    guide: Guide
    start: State
    start_parent: int  # how an earlier search reached the start, if this one goes on from there
    start_move: int
    score_weights: Annotated[Int64s, FEATURES]  # The node with the lowest weighted sum of features is the best.
    roots: Annotated[UInt16s, MAX_ROOTS]  # where the player may start: backwards, once in each region
    roots_left: int
    best: int  # the node nearest to the end; once solved, the last one
    best_score: int
    met: int  # the node of an opposite search that has the same position as `best`


@record_kernel
def advance(shared: Workspace, search: SearchState, space: FeatureSpace, tree: Tree, work: int) -> int:
    """Search for about so much work, and return a verdict. A search whose tree or space is full can go on with more."""
    board, position = shared.board, shared.position
    stop = board.work + work
    while board.work < stop:
        if tree.totals.stored + 1 == len(tree.nodes):
            return TREE_FULL
        if not has_room(space, min(MAX_MOVES, board.box_count * board.squares * SIDES)):
            return SPACE_FULL
        parent, moved = _next_position(shared, search, space, tree)
        if parent == NOTHING:
            return EXHAUSTED
        if moved == NOTHING or has_quick_deadlock(board, shared.deadlocks, position, moved):
            continue
        label_regions(board, position)
        unmoved = shared.must_move != 0 and parent == NO_NODE
        position.key += unmoved * (1 + board.pulling)  # The same boxes are another position if a push is still owed.
        seen, met = look_up(tree, position, search.number)
        tree.totals.repeated += seen
        if seen or has_corral_deadlock(board, shared.deadlocks, position, moved):
            continue
        node = store(tree, position, search.number, parent, shared.last_move)
        tree.nodes[node].patterns_checked = shared.deadlocks.patterns.count
        is_home = search.guide.unpacking != 0 or board.home == WALL or position.region[board.home] == PLAYER
        if met != NO_NODE or (is_home and not unmoved and all_on_targets(board, position)):
            search.best, search.met = node, met
            return SOLVED
        if not list_moves(board, search.guide, shared.moves, position):
            return TOO_MANY_MOVES
        _advise(shared, search.guide)
        tree.totals.generated += _offer_moves(shared, space)
        tree.totals.expanded += 1
        _add_to_cell(shared, search, space, node)
    return RUNNING


@record_kernel
def _next_position(shared: Workspace, search: SearchState, space: FeatureSpace, tree: Tree) -> tuple[int, int]:
    """Set up the next position to try. Returns its parent, and where the box went.

    The parent is `NOTHING` if no move is left to try, and the square is `NOTHING` if the parent turns out to be lost.
    """
    board, position, patterns = shared.board, shared.position, shared.deadlocks.patterns
    if search.roots_left:
        search.roots_left -= 1
        copy_boxes(search.start, position)
        position.player = search.roots[search.roots_left]
        shared.covered_box, shared.last_move = NOTHING, search.start_move
        place_boxes(board, position)
        return search.start_parent, WALL
    entry = choose_entry(space)
    if entry == NONE:
        return NOTHING, NOTHING
    board.work += 40 + space.cells.count // 16
    parent = space.entries[entry].state
    node = tree.nodes[parent]
    load(tree, parent, position)
    place_boxes(board, position)
    lost = matches_since(board, patterns, position, node.patterns_checked)
    node.patterns_checked = patterns.count
    move = shared.last_move = take_move(space, lost)
    if lost:
        return parent, NOTHING
    moved = _play(board, search.guide, position, move)
    # On a level that starts solved, taking the first box back would win, and the parent has no such move.
    is_first = shared.must_move != 0 and node.parent == NO_NODE
    shared.covered_box = NOTHING if moved == WALL or is_first else decode_move(move)[0]
    return parent, moved


@record_kernel
def _play(board: FessBoard, guide: Guide, position: State, move: int) -> int:
    """Make a move and place the boxes. Returns where the box is, or `WALL` if it left the board."""
    box, square, side = decode_move(move)
    position.boxes[box], position.player = square, board.beside[square, side]
    if guide.is_sink[square]:
        position.count -= 1
        position.boxes[box] = position.boxes[position.count]
        square = WALL
    place_boxes(board, position)
    return square


@record_kernel
def _advise(shared: Workspace, guide: Guide) -> None:
    """Rank the moves, and mark those that an advisor recommends. Any found to be lost on the way are struck off."""
    moves = shared.moves
    for row in range(moves.count):
        shared.ranks[row] = rank_of(guide, moves, row, shared.position.key ^ guide.seed)
        shared.advised[row] = False
    for advisor in range(FEATURES):
        if not guide.advisors >> advisor & 1:
            continue
        for _ in range(ADVICE_TRIES):
            row = best_advice(moves, shared.ranks, advisor)
            if row == 0 or shared.advised[row]:
                break
            if _try_move(shared, guide, moves.move[row]):
                shared.advised[row] = True
                break
            shared.ranks[row] = LOST


@record_kernel
def _offer_moves(shared: Workspace, space: FeatureSpace) -> int:
    """Give the feature space the moves of the position, and return how many they are."""
    moves, before = shared.moves, space.cells.moves_used
    for row in range(1, moves.count):
        is_covered = decode_move(moves.move[row])[0] == shared.covered_box and not moves.thinned
        if shared.advised[row] or not (is_covered or shared.ranks[row] == LOST):
            offer_move(space, moves.move[row], 0 if shared.advised[row] else UNADVISED_WEIGHT, shared.ranks[row])
    return space.cells.moves_used - before


@record_kernel
def _add_to_cell(shared: Workspace, search: SearchState, space: FeatureSpace, node: int) -> None:
    """Put a node, with the moves just offered, into its cell, and note whether it is the best so far."""
    own = shared.moves.features[0]
    add_entry(space, node, pack_features(own[OUT_OF_PLAN], own[PACKING], own[CONNECTIVITY], own[search.guide.axis]))
    score = 0
    for feature in range(FEATURES):
        score += search.score_weights[feature] * own[feature]
    if search.best == NO_NODE or score < search.best_score:
        search.best, search.best_score = node, score


@record_kernel
def replay(shared: Workspace, guide: Guide, tree: Tree, node: int, moves: Int32s) -> int:
    """Make those of `moves` that are possible and cause no deadlock, from `node` on, and return the last node.

    A box whose move fails is no longer fixed. The tree must have room for a node a move.
    """
    board, position, routes = shared.board, shared.position, shared.moves.routes
    load(tree, node, position)
    place_boxes(board, position)
    label_regions(board, position)
    for move in moves:
        box = decode_move(move)[0]
        spread_box(board, routes, position.region, position.boxes[box])
        if 0 < routes.distance[move & 0xFFFF] < FAR and _try_move(shared, guide, move):
            node = store(tree, shared.trial, tree.nodes[node].search, node, move)  # so that other searches can meet it
            _play(board, guide, position, move)
            label_regions(board, position)
        else:
            guide.is_fixed[box] = False
    return node


@record_kernel
def _try_move(shared: Workspace, guide: Guide, move: int) -> bool:
    """Make a move in the trial position, and say whether it passes the tests for a deadlock."""
    board, trial = shared.board, shared.trial
    copy_boxes(shared.position, trial)
    moved = _play(board, guide, trial, move)
    if has_quick_deadlock(board, shared.deadlocks, trial, moved):
        return False
    label_regions(board, trial)
    return not has_corral_deadlock(board, shared.deadlocks, trial, moved)
