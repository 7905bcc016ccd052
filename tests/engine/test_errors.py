import pytest

from ishido_link.engine import IshidoError, RecordError
from ishido_link.engine.errors import errors_in, ungrouped


def raised_by(*errors):
    with pytest.raises(BaseException) as caught, ungrouped():
        raise BaseExceptionGroup("outer", [BaseExceptionGroup("inner", [error]) for error in errors])
    return caught.value


@pytest.mark.parametrize("error", [RecordError("bad"), BrokenPipeError(), KeyboardInterrupt()])
def test_one_error_comes_out_bare_with_its_cause(error):
    error.__cause__ = cause = OSError("why")
    assert raised_by(error) is error
    assert error.__cause__ is cause


def test_the_same_error_from_two_tasks_is_one():
    assert isinstance(raised_by(BrokenPipeError(), BrokenPipeError()), BrokenPipeError)


def test_several_of_our_own_errors_are_all_told():
    error = raised_by(RecordError("one"), IshidoError("two"))
    assert (type(error), str(error)) == (IshidoError, "one; two")


def test_a_bug_beside_our_own_error_hides_neither():
    errors = [IshidoError("ours"), KeyError("a bug")]
    assert errors_in(raised_by(*errors)) == errors
