"""skulk.h through ctypes, which releases the interpreter's lock for each call."""
import ctypes
import weakref
from collections.abc import Callable
from ctypes import c_bool, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint64, c_void_p
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._tools import HOME, Error

TEAMS = ("guard", "hider")
WALK, SIGHT, BOTH = 1, 2, 3
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Bools = NDArray[np.bool_]
Message = ctypes.c_char * 1024


def _fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class _Outline(ctypes.Structure):
    _fields_ = _fields(ctypes.POINTER(c_double), "points") + _fields(c_size_t, "count")

    def copy(self) -> Doubles:
        return np.array(self.points[: 2 * self.count]).reshape(-1, 2)


class Ring(_Outline):
    _fields_ = _fields(c_bool, "hole")


class Zone(_Outline):
    _fields_ = _fields(c_double, "visibility loudness") + _fields(c_char_p, "name")


class Door(ctypes.Structure):
    _fields_ = _fields(c_double, "x1 y1 x2 y2") + _fields(c_char_p, "key name")


class Stop(ctypes.Structure):
    _fields_ = [("hider", c_int), *_fields(c_double, "x y wait"), *_fields(c_char_p, "key name")]


class Agent(ctypes.Structure):
    _fields_ = _fields(c_double, "x y heading") + _fields(c_bool, "seen out")


class Options(ctypes.Structure):
    _fields_ = _fields(c_int, "size threads lidar ask_every") + _fields(
        c_bool, "guards hiders once"
    )


class Results(ctypes.Structure):
    _fields_ = _fields(c_void_p, "observations rewards terminated truncated last_observations")


# Each function's result and arguments: v(oid), b(ool), i(nt), l(ong), u(nsigned long), z (size_t),
# d(ouble), s(tring), p(ointer).
_TYPES: dict[str, Any] = dict(v=None, b=c_bool, i=c_int, l=c_int64, u=c_uint64, z=c_size_t)
_TYPES.update(d=c_double, s=c_char_p, p=c_void_p)
_FUNCTIONS = """
    version s:  level_new p:p  level_load p:szsp  level_free v:p  level_add_ring b:pipzbp
    level_ring b:pizp  level_zone b:pzp  level_door b:pzp  level_stop b:pzp
    level_sees b:ppzpp  level_distances b:ppzpp  level_lidar b:ppipp
    game_team_size i:pi  game_agent b:piip  game_cone b:piipp  game_time d:p  game_warning b:pzp
    game_measure d:ps  game_measure_name s:pz  game_read_overlay b:pspp
    batch_new p:pzspp  batch_free v:p  batch_agent b:pipp  batch_features i:p  batch_game p:pi
    batch_reset b:pulpp  batch_step b:pppp  batch_measure v:psp
""".split()

lib = ctypes.CDLL(str(HOME / "libskulk.so.1"))
for _name, _types in zip(_FUNCTIONS[::2], _FUNCTIONS[1::2]):
    getattr(lib, f"skulk_{_name}").restype = _TYPES[_types[0]]
    getattr(lib, f"skulk_{_name}").argtypes = [_TYPES[letter] for letter in _types[2:]]


def call(function: Callable[..., Any], *arguments: Any) -> Any:
    """Calls a function that takes an error last, and raises that."""
    error = Message()
    result = function(*arguments, error)
    if not result:
        message = error.value.decode(errors="replace")
        raise MemoryError(message) if message.endswith("out of memory") else Error(message)
    return result


def c_text(text: str) -> bytes:
    if "\0" in text:
        raise Error(f"{text!r} holds a zero byte")
    return text.encode()


class World:
    """A skulk_level. It is not freed at exit, when a daemon thread may still be using it."""

    def __init__(self, pointer: int) -> None:
        self.pointer = pointer
        weakref.finalize(self, lib.skulk_level_free, pointer).atexit = False

    @classmethod
    def load(cls, stream: bytes, name: str) -> "World":
        return cls(call(lib.skulk_level_load, stream, len(stream), c_text(name)))

    def every(self, kind: type[Ring | Zone | Door | Stop], *layer: int) -> list[Any]:
        read = getattr(lib, f"skulk_level_{kind.__name__.lower()}")
        found: list[Any] = []
        while read(self.pointer, *layer, len(found), ctypes.byref(item := kind())):
            found.append(item)
        return found

    def rings(self, layer: int) -> list[Doubles]:
        return [ring.copy() for ring in self.every(Ring, layer)]
