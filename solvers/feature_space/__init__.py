"""Feature-space search (Shoham and Schaeffer, 2020): the part that knows no game.

A game describes each state by a few small numbers, its features, and states with the same features share a cell.
The search visits the occupied cells in turn. In each it tries the move of least accumulated weight: the sum, from
the start, of 0 for each move that the game recommends and 1 for each other. `space` holds the cells and moves, and
the game's own loop drives it:

    while (entry := choose_entry(space.cells)) != NONE:
        move, weight = take_move(space, False)
        child = play(space.entries[entry].state, move)
        for move in moves(child):
            offer_move(space, move, weight + (0 if recommended(move) else 1), rank(move))
        add_entry(space, child, pack_features(*features(child)))
"""
