"""The fixed list of actions and the layout of an observation. docs/python.md describes both."""

from collections.abc import Mapping
from itertools import accumulate
from types import MappingProxyType
from typing import TYPE_CHECKING, Final, TypeAlias

from capone import _native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# NumPy and pandas are imported only where they are needed, so that the command and bots start quickly.
Floats: TypeAlias = "NDArray[np.float32]"
Flags: TypeAlias = "NDArray[np.bool_]"
Integers: TypeAlias = "NDArray[np.int64]"

#: The name of each action.
ACTIONS: Final[tuple[str, ...]] = tuple(_native.ACTIONS)

_ends = list(accumulate(length for _, length in _native.BLOCKS))

#: By name, where each block of features lies in an observation.
OBSERVATION: Final[Mapping[str, slice]] = MappingProxyType(
    {
        name: slice(end - length, end)
        for (name, length), end in zip(_native.BLOCKS, _ends, strict=True)
    }
)
OBSERVATION_SIZE: Final[int] = _ends[-1]

#: Above any feature. Cash has no limit in the rules, but the engine counts it in 32 bits.
HIGHEST_FEATURE: Final[float] = 2.0**32

#: It rises whenever a feature or an action changes its place or meaning. Store it with a model.
OBSERVATION_VERSION: Final[int] = _native.OBSERVATION_VERSION
