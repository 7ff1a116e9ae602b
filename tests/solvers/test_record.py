from typing import Annotated

import numpy as np

from solvers.compiled.record import Int32s, Record, UInt8s


class Stack(Record):
    marks: Annotated[UInt8s, 3]
    height: int
    items: Annotated[Int32s, 2, 5]


def test_a_record_has_the_declared_types_and_shapes():
    stack = Stack.zeros()
    assert [(field.dtype, field.shape) for field in (stack.marks, stack.height, stack.items)] == [
        (np.uint8, (3,)),
        (np.int64, ()),
        (np.int32, (2, 5)),
    ]
