import heapq
import random

import pytest

from solvers.compiled.buckets import SIZE, new_buckets, put, take

NODES = 400


@pytest.mark.parametrize("largest", [0, 1, 2, 6, 7, 8, 40])
def test_buckets_give_nodes_in_the_order_of_a_heap(largest):
    chance, buckets, heap = random.Random(largest), new_buckets(largest, NODES), [(largest, largest, 0)]
    put(buckets, 0, 0, largest)
    count = 1
    while heap:
        priority, estimate, node = heapq.heappop(heap)
        cost = priority - estimate
        assert take(buckets) == (node, cost)
        for _ in range(min(chance.randint(not heap, 3), NODES - count)):
            child_estimate = max(0, chance.choice([estimate - 1, estimate - 1, estimate, largest]))
            heapq.heappush(heap, (cost + 1 + child_estimate, child_estimate, count))
            put(buckets, count, cost + 1, child_estimate)
            count += 1
        assert buckets.marks[SIZE] == len(heap)
    assert count == NODES
