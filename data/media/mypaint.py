"""A layer that libmypaint's brushes paint on."""

import colorsys
import ctypes
import math
from ctypes import POINTER, byref, c_char_p, c_double, c_float, c_int, c_uint16, c_void_p
from pathlib import Path

import numpy as np

BRUSHES = Path("/usr/share/mypaint-data/1.0/brushes")
TILE, FULL = 64, 1 << 15  # libmypaint's tile in pixels, and its value of 1
SPEED = 900  # of the hand, in pixels a second


class TileRequest(ctypes.Structure):
    _fields_ = (
        ("x", c_int),
        ("y", c_int),
        ("readonly", c_int),
        ("buffer", POINTER(c_uint16)),
        ("context", c_void_p),
        ("thread", c_int),
        ("level", c_int),
    )


library = ctypes.CDLL("libmypaint-1.5.so.1")
library.mypaint_brush_new.restype = library.mypaint_fixed_tiled_surface_new.restype = c_void_p
library.mypaint_brush_from_string.argtypes = (c_void_p, c_char_p)
library.mypaint_brush_set_base_value.argtypes = (c_void_p, c_int, c_float)
library.mypaint_brush_stroke_to.argtypes = (c_void_p, c_void_p, *[c_float] * 5, c_double)


class Brush:
    """One of mypaint-brushes, such as "deevad/2B_pencil", with some of its settings changed."""

    def __init__(self, name: str, **settings: float) -> None:
        self.handle = c_void_p(library.mypaint_brush_new())
        library.mypaint_brush_from_defaults(self.handle)
        library.mypaint_brush_from_string(self.handle, (BRUSHES / f"{name}.myb").read_bytes())
        self.set(slow_tracking=0, slow_tracking_per_dab=0, **settings)

    def set(self, **settings: float) -> None:
        for name, value in settings.items():
            library.mypaint_brush_set_base_value(
                self.handle, library.mypaint_brush_setting_from_cname(name.encode()), value
            )

    def load(self, radius: float, colour: np.ndarray | tuple[float, float, float] = (0, 0, 0)) -> "Brush":
        hue, saturation, value = colorsys.rgb_to_hsv(*np.clip(colour, 0, 1))
        self.set(radius_logarithmic=math.log(radius), color_h=hue, color_s=saturation, color_v=value)
        return self


class Layer:
    def __init__(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        self.handle = c_void_p(library.mypaint_fixed_tiled_surface_new(width, height))
        self.clear()

    def tile(self, row: int, column: int) -> np.ndarray:
        request = TileRequest(column, row)
        library.mypaint_tiled_surface_tile_request_start(self.handle, byref(request))
        return np.ctypeslib.as_array(request.buffer, (TILE, TILE, 4))

    def tiles(self) -> list[list[np.ndarray]]:
        rows, columns = -(-self.height // TILE), -(-self.width // TILE)
        return [[self.tile(row, column) for column in range(columns)] for row in range(rows)]

    def clear(self) -> None:
        for row in self.tiles():
            for tile in row:
                tile[:] = 0

    def stroke(self, brush: Brush, path: np.ndarray, pressures: np.ndarray) -> None:
        """The path is [point][x, y]."""
        times = np.linalg.norm(np.diff(path, axis=0, prepend=path[:1]), axis=1) / SPEED + 1e-3
        library.mypaint_surface_begin_atomic(self.handle)
        library.mypaint_brush_reset(brush.handle)
        library.mypaint_brush_new_stroke(brush.handle)
        library.mypaint_brush_stroke_to(brush.handle, self.handle, *path[0], 0, 0, 0, 10)
        for (x, y), pressure, time in zip(path.tolist(), pressures.tolist(), times.tolist(), strict=True):
            library.mypaint_brush_stroke_to(brush.handle, self.handle, x, y, pressure, 0, 0, time)
        library.mypaint_surface_end_atomic(self.handle, None)

    def pixels(self) -> np.ndarray:
        """[y][x][RGBA] in 0-1, with the colours multiplied by alpha."""
        return (
            np.vstack([np.hstack(row) for row in self.tiles()])[: self.height, : self.width].astype(np.float32) / FULL
        )
