from dataclasses import KW_ONLY, FrozenInstanceError, field, replace

import pytest

from ishido_link.engine.frozen import Frozen


class Point(Frozen):
    x: int
    y: int = 0


class Size(Point):
    pass


class Login(Frozen):
    _: KW_ONLY
    name: str
    secret: bytes = field(repr=False)


def test_it_acts_as_a_frozen_dataclass():
    point = Point(1)
    assert {point, Point(y=0, x=1), replace(point, y=2), Size(1)} == {Point(1, 0), Point(1, 2), Size(1, 0)}
    assert point != Size(1)
    assert repr(point) == "Point(x=1, y=0)"
    with pytest.raises(FrozenInstanceError):
        point.y = 3


def test_a_secret_stays_out_of_the_repr():
    assert repr(Login(name="Ada", secret=b"otter")) == "Login(name='Ada')"
