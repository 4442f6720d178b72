"""A recipe stored with a release still paints that release's composition, on every kind of processor."""

import os
import platform
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from command import ROOT, pixels, succeed

RELEASED = ROOT / "tests/recipe/released"
NAMES = sorted(path.stem for path in RELEASED.glob("*.json"))
# Each level of MOTLEY_KERNELS, with what it needs of the processor.
LEVELS = {
    "x86_64": {
        "avx2": "avx2",
        "avx2-vnni": "avx_vnni",
        "avx512": "avx512bw",
        "avx512-vnni": "avx512_vnni",
    },
    "aarch64": {"neon": "asimd", "neon-dotprod": "asimddp"},
}.get(platform.machine(), {})
FLAGS = Path("/proc/cpuinfo").read_text().split()
FAST_LEVELS = [level for level, flag in LEVELS.items() if flag in FLAGS]


def thumbnail(path):
    return np.asarray(Image.open(path).resize((32, 32), Image.BOX), float)


def bound(name, level):
    """CNNMRF optimises, which magnifies rounding: with other arithmetic, the release itself is at 0.38 to 0.47."""
    openblas = subprocess.check_output(["pkg-config", "--modversion", "openblas"], text=True).strip()
    return 0.55 if name == "cnnmrf" and (level, openblas) != ("avx2", "0.3.21") else 0.3


def test_every_method_and_feature_is_pinned():
    assert set(NAMES) >= {"brush", "style-swap", "wct", "avatar", "cnnmrf", "mix", "lock", "seamless"}


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "level",
    [*FAST_LEVELS[-1:], *(pytest.param(level, marks=pytest.mark.long) for level in [*FAST_LEVELS[:-1], "plain"])],
)
def test_a_released_recipe_paints_its_picture(name, level):
    arithmetic = {"MOTLEY_KERNELS": level} | ({"OPENBLAS_CORETYPE": "Haswell"} if level == "avx2" else {})
    succeed("--recipe", RELEASED / f"{name}.json", "-o", "out.png", env=os.environ | arithmetic)
    released = thumbnail(RELEASED / f"{name}.png")
    to_other_seeds = np.abs(pixels(RELEASED / f"{name}-other-seeds.png").reshape(3, 32, 32, 3) - released).mean()
    assert np.abs(thumbnail("out.png") - released).mean() < bound(name, level) * to_other_seeds
