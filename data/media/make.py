"""Paints the sheets of the bundled media. README.md says what it needs.

usage: /usr/bin/python3 data/media/make.py FOLDER [MEDIUM...]
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

from drawings import charcoal, ink, pencil
from paintings import impasto, watercolour
from scene import compose

MEDIA = {medium.__name__: medium for medium in (pencil, charcoal, ink, watercolour, impasto)}


def main() -> None:
    folder, *names = sys.argv[1:]
    scene = compose()
    for name in names or MEDIA:
        sheet = MEDIA[name](scene, np.random.default_rng(1))
        Image.fromarray((sheet.clip(0, 1) * 255).round().astype(np.uint8)).save(Path(folder, f"{name}.jpg"), quality=88)


if __name__ == "__main__":
    main()
