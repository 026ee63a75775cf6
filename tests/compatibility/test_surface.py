"""A program written against the released functions, routes, fields, settings and flags keeps working."""

from support import FIXTURES
from support.surface import public_surface


def test_nothing_that_was_released_is_gone():
    released = set((FIXTURES / "surface.txt").read_text().splitlines())
    assert sorted(released - public_surface()) == []
