"""RGB spaces from their definitions: ICC profiles, and the arithmetic that they stand for."""

import struct
from dataclasses import dataclass

import numpy as np
import tifffile

D50 = (0.9642, 1, 0.8249)


def s15(values):
    return b"".join(struct.pack(">i", round(value * 65536)) for value in values)


@dataclass
class Space:
    primaries: list  # red, green and blue in XYZ, under D50
    gamma: float | None  # None for sRGB's curve
    tabulated: bool = False  # as in older profiles

    def decode(self, values):
        if self.gamma is not None:
            return values**self.gamma
        return np.where(values <= 0.04045, values / 12.92, ((np.abs(values) + 0.055) / 1.055) ** 2.4)

    def encode(self, light):
        if self.gamma is not None:
            return light.clip(0) ** (1 / self.gamma)
        return np.where(light <= 0.0031308, light * 12.92, 1.055 * np.abs(light) ** (1 / 2.4) - 0.055)

    def to(self, other, values):
        return other.encode(self.decode(values) @ np.array(self.primaries) @ np.linalg.inv(other.primaries))

    def profile(self, grey=False):
        shape = (0, [self.gamma]) if self.gamma else (3, [2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045])
        curve = b"para" + struct.pack(">IHH", 0, shape[0], 0) + s15(shape[1])
        if self.tabulated:
            levels = (self.decode(np.linspace(0, 1, 1024)) * 65535).round()
            curve = b"curv" + struct.pack(">II", 0, 1024) + levels.astype(">u2").tobytes()
        tags = {b"wtpt": b"XYZ \0\0\0\0" + s15(D50)}
        for letter, primary in zip([b"k"] if grey else [b"r", b"g", b"b"], self.primaries, strict=False):
            tags[letter + b"TRC"] = curve
            if not grey:
                tags[letter + b"XYZ"] = b"XYZ \0\0\0\0" + s15(primary)
        table, body, start = struct.pack(">I", len(tags)), b"", 132 + 12 * len(tags)
        for name, data in tags.items():
            table += name + struct.pack(">II", start + len(body), len(data))
            body += data
        kind = b"mntr" + (b"GRAY" if grey else b"RGB ") + b"XYZ "
        header = struct.pack(">III", start + len(body), 0, 0x04300000) + kind + bytes(12) + b"acsp"
        return (header.ljust(68, b"\0") + s15(D50)).ljust(128, b"\0") + table + body


SRGB = Space([[0.43607, 0.22249, 0.01392], [0.38515, 0.71687, 0.09708], [0.14307, 0.06061, 0.71410]], None)
LINEAR = Space(SRGB.primaries, 1)
ADOBE = Space([[0.60974, 0.31111, 0.01947], [0.20528, 0.62567, 0.06087], [0.14919, 0.06322, 0.74457]], 563 / 256)
OLD_WIDE = Space(ADOBE.primaries, None, tabulated=True)
PROPHOTO = Space([[0.79767, 0.28804, 0], [0.13519, 0.71188, 0], [0.03134, 0.00009, 0.82491]], 1.8)


def white(dtype):
    return np.iinfo(dtype).max if np.issubdtype(dtype, np.integer) else 1


def save_tiff(path, values, dtype, space=None):
    """The values run from 0 to 1."""
    samples = values if white(dtype) == 1 else (values.clip(0, 1) * white(dtype)).round()
    profile = space.profile(grey=values.ndim == 2) if space else None
    tags = [(34675, 7, len(profile), profile, True)] if profile else []
    tifffile.imwrite(path, samples.astype(dtype), photometric="rgb" if values.ndim == 3 else None, extratags=tags)


def profile_in(path):
    with tifffile.TiffFile(path) as file:
        return file.pages[0].tags.valueof(34675)
