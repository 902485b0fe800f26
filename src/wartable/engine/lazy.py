"""`cached_property` without the lock that it has in Python 3.11, which is slow and shared by every match."""

import sys

if sys.version_info >= (3, 12):
    from functools import cached_property
else:
    import functools
    from typing import Any, Self, TypeVar, overload

    T = TypeVar("T")

    class cached_property(functools.cached_property[T]):
        @overload
        def __get__(self, instance: None, owner: type | None = None) -> Self: ...

        @overload
        def __get__(self, instance: object, owner: type | None = None) -> T: ...

        def __get__(self, instance: object, owner: type | None = None) -> Any:
            if instance is None:
                return self
            assert self.attrname
            value = instance.__dict__[self.attrname] = self.func(instance)
            return value


__all__ = ["cached_property"]
