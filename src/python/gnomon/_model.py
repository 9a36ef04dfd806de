"""A run of a model."""

import contextlib
import ctypes
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ._field import Array, DeviceArray, Field, address_of, as_values
from ._library import Error, FilePath, call, last_error, library, lines_in, when_collected
from ._scheme import Scheme, Schemes

if TYPE_CHECKING:
    import xarray

Value = bool | float | FilePath | Iterable[float | str]

_DIAGNOSTIC = "diagnostics/"


class Communicator(Protocol):
    """As mpi4py's are."""

    def py2f(self) -> int: ...


def _text_of(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Iterable):
        return ",".join(_text_of(part) for part in value)
    return str(value)


class Model:
    """A run of "shallow-water", "atmosphere", "ocean" or a model that has been loaded.

    `parameters` are the keys of a parameter file, and win over those in the file `config`. An array
    has the axes (component, element, j, i, level), without the first or the last if it needs none.
    All ranks make the same calls, and each has its own elements.
    """

    def __init__(
        self,
        name: str,
        case: str | None = None,
        *,
        config: FilePath | None = None,
        communicator: Communicator | None = None,
        schemes: Mapping[str, Scheme] | None = None,
        **parameters: Value,
    ) -> None:
        self._handle = ctypes.c_void_p()
        call("create", name, ctypes.byref(self._handle))
        when_collected(self, "finalize", self._handle)
        if case is not None:
            parameters["test_case"] = case
        for key, value in parameters.items():
            call("set_parameter", self._handle, key, _text_of(value))
        if communicator is not None:
            call("set_communicator", self._handle, ctypes.c_int(communicator.py2f()))
        self._schemes = Schemes() if schemes else None
        if self._schemes and schemes:
            for scheme_name, scheme in schemes.items():
                self._schemes.add(self._handle, scheme_name, scheme)
        call("initialize", self._handle, config)

    def close(self) -> None:
        """Frees the model now. Arrays that were taken from it stay valid."""
        if self._handle:
            call("finalize", self._handle)
            # A later model may get the same address.
            self._handle.value = None

    def __enter__(self) -> "Model":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def time(self) -> float:
        """The seconds since the start of the whole run."""
        return self._number("get_current_time")

    @property
    def time_step(self) -> float:
        """The seconds in a whole step."""
        return self._number("get_time_step")

    @property
    def field_names(self) -> list[str]:
        """Those of the state."""
        return self._lines("get_input_var_names")

    @property
    def diagnostic_names(self) -> list[str]:
        """What `diagnostic`, `dataset` and `write_maps` take."""
        return self._lines("get_output_var_names")

    def step(self, count: int = 1) -> None:
        """Takes whole steps. Ctrl-C stops it between two."""
        if count < 0:
            raise Error(f"A model cannot take {count} steps. Restart it from a checkpoint.")
        update, handle = library.gnomon_update, self._handle
        for _ in range(count):
            if self._schemes:
                self._schemes.call_stepping("update", handle)
            elif update(handle) != 0:
                raise last_error()

    def run(self, until: float | None = None) -> None:
        """Steps to a time in seconds, by default `time_end`. The last step is cut short."""
        end = self._number("get_end_time") if until is None else until
        if math.isfinite(end):
            self.step(max(0, math.ceil((end - self.time) / self.time_step) - 1))
        stepping = self._schemes.call_stepping if self._schemes else call
        stepping("update_until", self._handle, ctypes.c_double(end))

    def field(self, name: str) -> Array:
        """A field of the state, read-only. On a CPU it is no copy, and so steps change it."""
        field = self._state(name)
        values = field.in_place(writable=False) if field.is_on_host else field.copy()
        values.flags.writeable = False
        return values

    def diagnostic(self, name: str) -> Array:
        """A copy of a diagnostic."""
        return Field(self._handle, _DIAGNOSTIC + name).copy()

    def on_device(self, name: str) -> DeviceArray:
        """A field of the state, or else a diagnostic, for `from_dlpack`. It is never a copy.

        This waits for the device, so call it again after each step.
        """
        return DeviceArray(Field(self._handle, name))

    def set(self, name: str, values: ArrayLike) -> None:
        """Sets a field of the state. It is made continuous before the model next uses it."""
        whole = as_values(f'"{name}"', values, self._state(name).shape)
        call("set_value", self._handle, name, address_of(whole), ctypes.c_int64(whole.size))

    def mark_changed(self, name: str) -> None:
        """Call this after writing to a field of the state through `on_device`."""
        call("mark_changed", self._handle, name)

    @contextlib.contextmanager
    def editing(self, name: str) -> Iterator[Array]:
        """A field of the state to write to, in a `with` block. On a CPU it is no copy."""
        field = self._state(name)
        values = field.in_place(writable=True) if field.is_on_host else field.copy()
        try:
            yield values
        finally:
            values.flags.writeable = False
            if field.is_on_host:
                self.mark_changed(name)
            else:
                self.set(name, values)

    def dataset(self, *diagnostics: str) -> "xarray.Dataset":
        """A copy of these diagnostics, or with none of the state, with coordinates and units."""
        from ._dataset import dataset_of  # xarray takes long to import

        names = [_DIAGNOSTIC + name for name in diagnostics] or self.field_names
        fields = (Field(self._handle, name) for name in names)
        return dataset_of(fields, self.time, self._lines("get_time_units")[0])

    def results(self) -> dict[str, float | str]:
        """What the program prints after its last step, such as the drifts of its budgets."""
        found: dict[str, float | str] = {}
        for line in self._lines("get_results"):
            name, _, text = line.partition(": ")
            try:
                found[name] = float(text)
            except ValueError:
                found[name] = text
        return found

    def write_checkpoint(self, path: FilePath) -> None:
        """Writes a state, from which `restart=path` or the program's `--restart` goes on."""
        call("write_checkpoint", self._handle, path)

    def write_maps(self, path: FilePath, *diagnostics: str) -> None:
        """Writes diagnostics to NetCDF, on the grid and the levels that the parameters give."""
        call("write_maps", self._handle, ",".join(diagnostics), path)

    def _state(self, name: str) -> Field:
        if name not in self.field_names:
            raise Error(
                f'The state has no field "{name}". It has: {", ".join(self.field_names)}. '
                "A diagnostic can only be read, with diagnostic()."
            )
        return Field(self._handle, name)

    def _number(self, function: str) -> float:
        number = ctypes.c_double()
        call(function, self._handle, ctypes.byref(number))
        return number.value

    def _lines(self, function: str) -> list[str]:
        text = ctypes.c_char_p()
        call(function, self._handle, ctypes.byref(text))
        return lines_in(text.value)
