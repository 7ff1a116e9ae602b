"""Feature-space search (Shoham and Schaeffer, 2020): the part that knows no game.

A game describes each state by a few small numbers, its features, and states with the same features share a cell.
The search visits the occupied cells in turn, and tries the lightest move in each. In the paper, weights are summed
from the start. Or else moves wear: one weighs more each time that its tries, in all states together, double. That keeps
the search from repeating the same manoeuvres in states that differ elsewhere. The game's own loop drives it:

    while (entry := choose_entry(space)) != NONE:
        child = play(space.entries[entry].state, take_move(space, False))
        for move in moves(child):
            offer_move(space, move, 0 if recommended(move) else 4, rank(move))
        add_entry(space, child, pack_features(*features(child)))
"""
