"""How much the same seed's picture changes between near-identical frames, for Motley and G'MIC Stylize.

The figure is the mean absolute difference, in 0-1, between successive results once the motion is undone.
"""

import argparse
import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import numpy as np
from PIL import Image

ROOT = Path(__file__).parents[2]
FRAMES, SIDE = 4, 512
PAN = 3  # pixels a frame
NOISE = 2  # deviation, in 0-255


def sequences(content: Path) -> dict[str, tuple[list[np.ndarray], int]]:
    """The frames, and how far each moves."""
    wide = np.array(Image.open(content).convert("RGB").resize((SIDE + FRAMES * PAN, SIDE)))
    random = np.random.default_rng(0)
    noisy = [wide[:, :SIDE] + random.normal(0, NOISE, (SIDE, SIDE, 3)) for _ in range(FRAMES)]
    return {
        "Panned": ([wide[:, i * PAN : i * PAN + SIDE] for i in range(FRAMES)], PAN),
        "Noisy": ([frame.clip(0, 255).round().astype(np.uint8) for frame in noisy], 0),
    }


def flicker(frames: list[np.ndarray], motion: int) -> float:
    return fmean(np.abs(a[:, motion:] / 255 - b[:, : SIDE - motion] / 255).mean() for a, b in pairwise(frames))


def paint(command: list[str | Path], frame: np.ndarray) -> np.ndarray:
    """The command reads in.png and writes out.png."""
    with tempfile.TemporaryDirectory() as folder:
        Image.fromarray(frame).save(Path(folder, "in.png"))
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return np.array(Image.open(Path(folder, "out.png")).convert("RGB"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build-test")
    style = ROOT / "data/examples/road-to-tarascon.jpg"
    program = parser.parse_args().build.absolute() / "plugin/cli/motley"
    motley: list[str | Path] = [program, "in.png", style, "-o", "out.png"]
    gmic: list[str | Path] = ["gmic", "srand", "1", "in.png", style, "stylize[0]", "[1]", "keep[0]", "c", "0,255"]
    gmic += ["o", "out.png"]
    print("| Sequence | Frames | Motley | G'MIC Stylize | Motley, a new seed each frame |\n|---|---|---|---|---|")
    for name, (frames, motion) in sequences(ROOT / "data/examples/astronaut.jpg").items():
        results = [[paint(command, frame) for frame in frames] for command in (motley, gmic)]
        results.append([paint([*motley, "--seed", str(seed)], frame) for seed, frame in enumerate(frames, 1)])
        print(f"| {name} |", *(f"{flicker(each, motion):.3f} |" for each in (frames, *results)), flush=True)


if __name__ == "__main__":
    main()
