"""C-like records, declared as classes, with the same attribute syntax in Python and in compiled code."""

from typing import Any, ClassVar, Self

import numpy as np

# A fixed-size array inside a record: indexed, never resized.
Array = Any


class _Field:
    def __init__(self, kind: type, shape: tuple[int, ...]) -> None:
        self.record = kind if issubclass(kind, Record) else None
        self.dtype = self.record.dtype if self.record else np.dtype(kind)
        self.shape = shape

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, holder: "Record", owner: type) -> Any:
        data = holder.data[self.name]
        if self.record:
            return Records(self.record, data) if self.shape else self.record(data)
        return data if self.shape else data.item()

    def __set__(self, holder: "Record", value: Any) -> None:
        holder.data[self.name] = value


def field(kind: type, *shape: int) -> Any:
    """A number or nested Record, or with `shape` an array of them.

    Keep integers signed: numba makes arithmetic on two unsigned values wrap.
    """
    return _Field(kind, shape)


class Record:
    """Compiled code gets a record by reference. In Python, `Game()` makes a zeroed one."""

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        fields = [(name, f.dtype, f.shape) for name, f in vars(cls).items() if isinstance(f, _Field)]
        cls.dtype = np.dtype(fields, align=True)

    def __init__(self, data: Array = None) -> None:
        self.data = np.zeros((), self.dtype) if data is None else data

    @property
    def address(self) -> int:
        return int(self.data.ctypes.data)

    @classmethod
    def offset(cls, name: str) -> int:
        fields: Any = cls.dtype.fields
        return int(fields[name][1])

    def clone(self) -> Self:
        """As plain bytes: NumPy would copy a Game one field at a time, which takes milliseconds."""
        return type(self)(self.data.reshape(1).view(np.uint8).copy().view(self.dtype).reshape(()))


class Records:
    """An array of records as Python sees it. `data` is the NumPy structured array."""

    def __init__(self, record: type[Record], data: Array) -> None:
        self.record = record
        self.data = data

    def __getitem__(self, index: int) -> Any:
        return self.record(self.data[index, ...])
