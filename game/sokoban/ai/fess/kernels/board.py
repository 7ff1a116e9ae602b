"""The board and a position on it, as the kernels see them.

Floor squares are numbered from 1, and 0 stands for every wall. A board is built for one direction of search: forwards
boxes are pushed to the goals, and backwards they are pulled to where they start. Either way the player keeps to one
side of the box while it moves, so the same kernels serve both.
"""

from typing import Annotated

from solvers.compiled.record import Int64s, Record, UInt8s, UInt16s, record_kernel

SQUARES = 2560
BOXES = 256
HOTSPOT_SQUARES = 768  # Larger levels do without that feature.
WALL = 0
SIDES = 4
FAR = 0xFFFF
MAX_GAP = 63

# What `State.region` holds for a square. Regions that the player is cut off from count up from `PLAYER` + 1.
FREE, BLOCKED, PLAYER = 0, 1, 2


class Steps(Record):
    """How a box moves one square, by its square and the player's side of it."""

    ahead: Annotated[UInt16s, SQUARES, SIDES]  # where the box goes; `WALL` if it cannot
    support: Annotated[UInt16s, SQUARES, SIDES]  # the other square that must be free: the player's, before or after


class FessBoard(Record):
    """The tables that never change during a search, and the count of work done."""

    squares: int  # with the wall
    box_count: int
    pulling: int
    home: int  # where the player must be able to finish, or `WALL` for anywhere
    work: int  # in squares visited, roughly: a clock that is the same on every machine
    beside: Annotated[UInt16s, SQUARES, SIDES]
    onward: Steps  # without the steps after which a box can reach no target
    back: Steps  # the reverse steps, all of them
    targets: Annotated[UInt16s, BOXES]
    target_index: Annotated[UInt8s, SQUARES]
    gap: Annotated[UInt8s, SQUARES, BOXES]  # the steps from a square to each target, up to `MAX_GAP`
    is_target: Annotated[UInt8s, SQUARES]
    box_key: Annotated[Int64s, SQUARES]
    player_key: Annotated[Int64s, SQUARES]
    hotspot: Annotated[UInt8s, HOTSPOT_SQUARES, HOTSPOT_SQUARES]  # whether boxes there are in each other's way
    queue: Annotated[UInt16s, SQUARES + 1]


class State(Record):
    """The boxes and the player. `label_regions` fills in the other fields."""

    count: int
    player: int
    reach: int  # squares that the player can walk to
    regions: int
    key: int
    boxes: Annotated[UInt16s, BOXES]
    region: Annotated[UInt16s, SQUARES]


@record_kernel
def place_boxes(board: FessBoard, position: State) -> None:
    """Mark the boxes as blocked, and the other squares as free."""
    for square in range(board.squares):
        position.region[square] = FREE
    position.region[WALL] = BLOCKED
    for index in range(position.count):
        position.region[position.boxes[index]] = BLOCKED


@record_kernel
def flood(board: FessBoard, position: State, start: int, label: int) -> int:
    """Label the free squares joined to `start`, list them in `board.queue`, and return how many they are."""
    region, queue = position.region, board.queue
    region[start] = label
    queue[0] = start
    head, tail = 0, 1
    while head < tail:
        square = queue[head]
        head += 1
        for side in range(SIDES):
            # Free of branches, which the processor would guess wrong half of the time.
            neighbour = board.beside[square, side]
            found = region[neighbour]
            queue[tail] = neighbour
            region[neighbour] = found + label * (found == FREE)
            tail += found == FREE
    board.work += tail + 8
    return tail


@record_kernel
def find_reach(board: FessBoard, position: State) -> None:
    """Label the player's region, and move the player to its lowest square, so that equal positions look equal."""
    position.reach = flood(board, position, position.player, PLAYER)
    lowest = position.player
    for index in range(position.reach):
        lowest = min(lowest, board.queue[index])
    position.player = lowest


@record_kernel
def position_key(board: FessBoard, position: State) -> int:
    """A 62-bit hash of the boxes and the player."""
    key = board.player_key[position.player]
    for index in range(position.count):
        key ^= board.box_key[position.boxes[index]]
    return int(key)


@record_kernel
def label_regions(board: FessBoard, position: State) -> None:
    """Label and count every region of a position whose boxes are placed, and work out its key."""
    find_reach(board, position)
    position.key = position_key(board, position)
    position.regions = 1
    if position.reach + position.count + 1 < board.squares:
        for square in range(board.squares):
            if position.region[square] == FREE:
                flood(board, position, square, PLAYER + position.regions)
                position.regions += 1


@record_kernel
def all_on_targets(board: FessBoard, position: State) -> bool:
    """Whether no box is left off the targets."""
    placed = 0
    for index in range(position.count):
        placed += board.is_target[position.boxes[index]]
    return placed == position.count


@record_kernel
def can_move(board: FessBoard, position: State, square: int, side: int) -> bool:
    """Whether the player, whose region is labelled, can move the box on `square` from that side."""
    steps, region = board.onward, position.region
    is_clear = region[steps.ahead[square, side]] != BLOCKED and region[steps.support[square, side]] != BLOCKED
    return bool(region[board.beside[square, side]] == PLAYER and is_clear)


@record_kernel
def can_start(board: FessBoard, position: State, square: int) -> bool:
    """Whether the player, whose region is labelled, can move the box on `square` at all."""
    movable = False
    for side in range(SIDES):
        movable |= can_move(board, position, square, side)
    return movable


@record_kernel
def copy_boxes(source: State, copy: State) -> None:
    """Copy the boxes and the player, and no labels."""
    copy.count, copy.player = source.count, source.player
    for box in range(source.count):
        copy.boxes[box] = source.boxes[box]
