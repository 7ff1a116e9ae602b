"""Lists the macro moves of a position, with the features of the position that each leads to.

A macro move takes one box any distance while the others stand still. The features have the names of the FESS paper.
"""

from typing import Annotated

from game.sokoban.ai.fess.kernels.board import BLOCKED, BOXES, MAX_GAP, SQUARES, WALL, FessBoard, State, can_start
from game.sokoban.ai.fess.kernels.packing import PackingOrder, adjust, out_of_plan_boxes, progress, tally
from game.sokoban.ai.fess.kernels.pi_corrals import PiCorral, find_pi_corral
from game.sokoban.ai.fess.kernels.routes import Routes, spread_box
from solvers.compiled.record import Int32s, Record, UInt8s, record_kernel

MAX_MOVES = 1 << 17

# The columns of `Moves.features`. Lower is better in each.
OUT_OF_PLAN = 0  # boxes that the plan would shut in
PACKING = 1  # steps of the plan still to make
CONNECTIVITY = 2  # separate regions of floor
ROOM_CONNECTIVITY = 3  # boxes that block a link between rooms
HOTSPOTS = 4  # pairs of boxes of which one is in the other's way
DISTANCE = 5  # the steps to each empty target from the nearest box that is on none
FEATURES = 6


class Guide(Record):
    """The settings and tables with which one search rates its moves."""

    advisors: int  # a bit for each feature that has one
    axis: int  # the fourth feature that cells tell apart, after `OUT_OF_PLAN`, `PACKING` and `CONNECTIVITY`
    noise: int  # a mask for the random number that breaks ties
    seed: int
    unpacking: int  # whether this search makes a plan, by taking boxes off the board
    near_moves: int  # Past so many moves, a box goes only where the plan or a target wants one.
    counts_hotspots: int
    is_fixed: Annotated[UInt8s, BOXES]  # whether a box stays where it is, unless a PI-corral needs it
    plan: PackingOrder
    is_room_link: Annotated[UInt8s, SQUARES]
    distance: Annotated[Int32s, SQUARES]
    is_sink: Annotated[UInt8s, SQUARES]  # whether a box that comes here leaves the board


class Moves(Record):
    """The moves of one position. Row 0 is the position itself."""

    count: int
    thinned: int  # whether some long move was ever left out, to be made in several
    move: Annotated[Int32s, MAX_MOVES]
    features: Annotated[Int32s, MAX_MOVES, FEATURES]
    hotspots: Annotated[Int32s, SQUARES]  # with the boxes of the position, for a box on each square
    nearest: Annotated[UInt8s, BOXES]  # by target: the steps from the nearest box that is on no target
    second: Annotated[UInt8s, BOXES]
    gaps: Annotated[UInt8s, BOXES]  # by target: what it adds to `DISTANCE` with one box lifted
    routes: Routes
    corral: PiCorral


@record_kernel
def decode_move(move: int) -> tuple[int, int, int]:
    """The three parts of a move: the index of the box, its new square, and the player's side of it."""
    return move >> 16, (move & 0xFFFF) >> 2, move & 3


@record_kernel
def list_moves(board: FessBoard, guide: Guide, moves: Moves, position: State) -> bool:
    """Describe a labelled position and its moves, and say whether they all fitted."""
    _describe_position(board, guide, moves, position)
    moves.count = 1
    forced = find_pi_corral(board, moves.corral, position)
    for box in range(position.count):
        square = position.boxes[box]
        is_held = moves.corral.mark[square] != moves.corral.stamp if forced else guide.is_fixed[box] != 0
        if is_held or not can_start(board, position, square):
            continue
        spread_box(board, moves.routes, position.region, square)
        if moves.count + moves.routes.reached > MAX_MOVES:
            return False
        first = moves.count
        _add_moves(board, guide, moves, position, box)
        if guide.unpacking:
            _rate_unpacking(board, guide, moves, first, square)
        else:
            _rate_packing(board, guide.plan, moves, first, position, box)
            _rate_distance(board, moves, first, position, square)
    return True


@record_kernel
def _measure_gaps(board: FessBoard, moves: Moves, position: State) -> int:
    """Find each target's two nearest boxes that are off the targets. Returns the position's `DISTANCE`."""
    for target in range(board.box_count):
        moves.nearest[target] = moves.second[target] = MAX_GAP
    for box in range(position.count):
        square = position.boxes[box]
        if not board.is_target[square]:
            for target in range(board.box_count):
                gap = board.gap[square, target]
                moves.second[target] = min(moves.second[target], max(moves.nearest[target], gap))
                moves.nearest[target] = min(moves.nearest[target], gap)
    total = 0
    for target in range(board.box_count):
        total += moves.nearest[target] * (position.region[board.targets[target]] != BLOCKED)
    return total


@record_kernel
def _rate_distance(board: FessBoard, moves: Moves, first: int, position: State, origin: int) -> None:
    """Fill in `DISTANCE` for the moves from row `first` on, which are those of the box on `origin`."""
    total = 0
    for target in range(board.box_count):
        square, gap = board.targets[target], moves.nearest[target]
        if not board.is_target[origin] and board.gap[origin, target] == gap:
            gap = moves.second[target]
        moves.gaps[target] = gap * ((square == origin) | (position.region[square] != BLOCKED))
        total += moves.gaps[target]
    for row in range(first, moves.count):
        square = decode_move(moves.move[row])[1]
        distance = total - moves.gaps[board.target_index[square]]
        if not board.is_target[square]:
            distance = 0
            for target in range(board.box_count):
                distance += min(moves.gaps[target], board.gap[square, target])
        moves.features[row, DISTANCE] = distance
    board.work += (moves.count - first) * (1 + board.box_count // 16)


@record_kernel
def _describe_position(board: FessBoard, guide: Guide, moves: Moves, position: State) -> None:
    for square in range(board.squares):
        moves.hotspots[square] = 0
    room_links = hotspots = loose = 0
    for index in range(position.count):
        box = position.boxes[index]
        room_links += guide.is_room_link[box]
        hotspots += moves.hotspots[box]
        loose += _is_loose(board, guide, box)
        if guide.counts_hotspots and not board.is_target[box]:
            for square in range(board.squares):
                moves.hotspots[square] += board.hotspot[box, square]
            board.work += board.squares // 16
    board.work += 100 + position.count * (4 + position.count // 64)
    own = moves.features[0]
    own[OUT_OF_PLAN], own[PACKING] = 0, loose
    if not guide.unpacking:
        tally(guide.plan, position)
        stage, own[PACKING] = progress(guide.plan, WALL)
        own[OUT_OF_PLAN] = out_of_plan_boxes(guide.plan, position, stage, -1)[0]
    own[CONNECTIVITY], own[ROOM_CONNECTIVITY], own[HOTSPOTS] = position.regions, room_links, hotspots
    own[DISTANCE] = _measure_gaps(board, moves, position)


@record_kernel
def _add_moves(board: FessBoard, guide: Guide, moves: Moves, position: State, box: int) -> None:
    """Add a move for each place that the box has just been spread to, with the features that need no plan."""
    routes, own, origin = moves.routes, moves.features[0], position.boxes[box]
    regions = position.regions - routes.splits[origin]
    room_links = own[ROOM_CONNECTIVITY] - guide.is_room_link[origin]
    hotspots = own[HOTSPOTS] - moves.hotspots[origin]
    last_step, last_near = -1, moves.count + guide.near_moves
    for index in range(routes.reached):
        stance = routes.stances[index]
        # The sides that one step opens up are listed together, and make one position.
        if routes.distance[stance] == 0 or routes.previous[stance] == last_step:
            continue
        last_step, square = routes.previous[stance], stance >> 2
        is_wanted = board.is_target[square] | guide.plan.planned[square] | guide.is_sink[square]
        if moves.count >= last_near and routes.distance[stance] > 1 and not is_wanted:
            moves.thinned = True
            continue
        moves.move[moves.count] = box << 16 | stance
        features = moves.features[moves.count]
        moves.count += 1
        features[CONNECTIVITY] = regions + routes.splits[square]
        features[ROOM_CONNECTIVITY] = room_links + guide.is_room_link[square]
        features[HOTSPOTS] = hotspots + moves.hotspots[square]
        if guide.counts_hotspots:
            features[HOTSPOTS] -= board.hotspot[origin, square]
        board.work += 10


@record_kernel
def _rate_packing(board: FessBoard, plan: PackingOrder, moves: Moves, first: int, position: State, box: int) -> None:
    """Fill in how the moves from row `first` on, which are those of one box, stand with the plan."""
    adjust(plan, position.boxes[box], 1)
    lifted_stage, lifted_to_go = progress(plan, WALL)
    lifted_shut_in, lifted_tight = out_of_plan_boxes(plan, position, lifted_stage, box)
    for row in range(first, moves.count):
        square = decode_move(moves.move[row])[1]
        stage, to_go, shut_in, tight = lifted_stage, lifted_to_go, lifted_shut_in, lifted_tight
        if plan.planned[square]:
            stage, to_go = progress(plan, square)
            board.work += plan.stages // 4
        if plan.stages > 1 and (stage != lifted_stage or plan.holds[square, stage]):
            plan.missing[stage] -= plan.holds[square, stage]
            shut_in, tight = out_of_plan_boxes(plan, position, stage, box)
            plan.missing[stage] += plan.holds[square, stage]
            board.work += position.count
        moves.features[row, PACKING] = to_go
        moves.features[row, OUT_OF_PLAN] = shut_in + (plan.deadline[square] <= tight and not plan.holds[square, stage])
    adjust(plan, position.boxes[box], -1)


@record_kernel
def _is_loose(board: FessBoard, guide: Guide, square: int) -> bool:
    """Whether unpacking has yet to deal with a box here. One on a target that is no sink was there all along."""
    return bool(guide.is_sink[square] or not board.is_target[square])


@record_kernel
def _rate_unpacking(board: FessBoard, guide: Guide, moves: Moves, first: int, origin: int) -> None:
    """Rate one box's moves for a search that makes a plan: boxes near the way out should leave first."""
    own = moves.features[0]
    for row in range(first, moves.count):
        square = decode_move(moves.move[row])[1]
        features = moves.features[row]
        features[OUT_OF_PLAN] = features[HOTSPOTS] = 0
        features[PACKING] = own[PACKING] - _is_loose(board, guide, origin)
        if guide.is_sink[square]:
            features[CONNECTIVITY] -= moves.routes.splits[square] - 1
            features[ROOM_CONNECTIVITY] -= guide.is_room_link[square]
            # The farthest sink comes first, which leaves the boxes near the goals to be packed early.
            features[DISTANCE] = guide.distance[origin] * 32 + min(moves.count - 1 - row, 255) // 8
        else:
            features[PACKING] += _is_loose(board, guide, square)
            # A box is parked as far away as it can go, which leaves room for the others.
            features[DISTANCE] = max(0, MAX_GAP - moves.routes.distance[moves.move[row] & 0xFFFF]) * 32
