"""A registry for the signals of titles and kinds, which need no side or window."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from segmenter.arrays import Floats
from segmenter.features.registry import Registry, Side, Subject


class TitleSignals(Registry[Subject]):
    def define(self, name: str, wording: str, measure: Callable[[Subject], ArrayLike]) -> None:
        """Titlers record the name: never rename or redefine one."""

        def measured(subject: Subject, side: Side, size: int) -> Floats:
            return np.asarray(measure(subject), np.float64)

        self.register("titles", wording, name=name)(measured)
