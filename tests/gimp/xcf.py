"""Reads the top layer of an XCF as GIMP stored it. No export keeps every depth, NaN and hidden colour."""

import io
import struct

import numpy as np

TILE = 64
TYPES = {1: ">u1", 2: ">u2", 3: ">u4", 5: ">f2", 6: ">f4", 7: ">f8"}  # by the hundreds of a GimpPrecision
U8_NON_LINEAR = 150


class Stream(io.BytesIO):
    def numbers(self, layout):
        return struct.unpack(f">{layout}", self.read(struct.calcsize(f">{layout}")))

    def skip_properties(self):
        while (header := self.numbers("II"))[0] != 0:
            self.seek(header[1], io.SEEK_CUR)

    def run_length_decode(self, size):
        plane = bytearray()
        while len(plane) < size:
            [code] = self.read(1)
            if code <= 127:
                count = code + 1 if code < 127 else self.numbers("H")[0]
                plane += self.read(1) * count
            else:
                plane += self.read(256 - code if code > 128 else self.numbers("H")[0])
        return np.frombuffer(plane, np.uint8)


def read_top_layer(path):
    """Returns [height][width][channel] on a scale of 0-1, and whether that is linear light."""
    stream = Stream(path.read_bytes())
    version = int(stream.read(14)[9:13].replace(b"file", b"0").lstrip(b"v"))
    pointer = "Q" if version >= 11 else "I"

    def follow():
        stream.seek(*stream.numbers(pointer))

    stream.numbers("III")
    [precision] = stream.numbers("I") if version >= 4 else [U8_NON_LINEAR]
    stream.skip_properties()
    follow()  # to the layer
    stream.read(stream.numbers("IIII")[3])
    stream.skip_properties()
    follow()  # to its hierarchy
    width, height, depth = stream.numbers("III")
    follow()  # to the full-size level
    stream.numbers("II")

    stored = np.empty((height, width, depth), np.uint8)
    tiles = [stored[y : y + TILE, x : x + TILE] for y in range(0, height, TILE) for x in range(0, width, TILE)]
    for tile, offset in zip(tiles, stream.numbers(pointer * len(tiles)), strict=True):
        stream.seek(offset)
        for byte in range(depth):
            tile[..., byte] = stream.run_length_decode(tile[..., 0].size).reshape(tile.shape[:2])

    values = stored.view(TYPES[precision // 100])
    top = np.iinfo(values.dtype).max if values.dtype.kind == "u" else 1
    return values.astype(float) / top, precision % 100 == 0
