"""How much the same seed's picture changes between near-identical frames, and after other small causes.

For frames, the figure is the mean absolute difference, in 0-1, between successive results once the motion is undone.
For the other causes it is that difference over the one between two seeds.
"""

import argparse
import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import numpy as np
from PIL import Image, ImageOps

ROOT = Path(__file__).parents[2]
FRAMES, SIDE = 4, 512
PAN = 3  # pixels a frame
NOISE = 2  # deviation, in 0-255
EXAMPLES = ROOT / "data/examples"
PAIRS = {
    "astronaut": "road-to-tarascon",
    "chelsea": "cafe-terrace",
    "coffee": "langlois-bridge",
    "hopper": "pere-tanguy",
    "mountains": "harvest",
    "rocket": "church-at-auvers",
}
LONG_SIDE = 1200
CAUSES = {
    "JPEG 95": "in.jpg",
    "`vary` 0.15": "in.png --vary 0.15 --vary-seed 9",
    "`strength` 0.01 less": "in.png --strength 0.74",
    "`diversity` 2% more": "in.png --diversity 13.26",
    "`match-subjects` 0.01 less": "in.png --match-subjects 0.74",
    "`stroke-size` 2% more": "in.png --stroke-size 1.02",
}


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


def paint_film(program: Path, style: Path, frames: list[np.ndarray]) -> list[np.ndarray]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in").mkdir()
        for number, frame in enumerate(frames):
            Image.fromarray(frame).save(Path(folder, f"in/{number}.png"))
        subprocess.run(
            [program, "in", style, "--steady", "1", "-o", "out/"], cwd=folder, check=True, capture_output=True
        )
        return [np.array(Image.open(Path(folder, f"out/{n}.png")).convert("RGB")) for n in range(len(frames))]


def print_frames(program: Path) -> None:
    style = EXAMPLES / "road-to-tarascon.jpg"
    motley: list[str | Path] = [program, "in.png", style, "-o", "out.png"]
    gmic: list[str | Path] = ["gmic", "srand", "1", "in.png", style, "stylize[0]", "[1]", "keep[0]", "c", "0,255"]
    gmic += ["o", "out.png"]
    print("| Sequence | Frames | Motley, `steady` | Each frame alone | G'MIC Stylize | A new seed each frame |")
    print("|---|---|---|---|---|---|")
    for name, (frames, motion) in sequences(EXAMPLES / "astronaut.jpg").items():
        results = [paint_film(program, style, frames)]
        results += [[paint(command, frame) for frame in frames] for command in (motley, gmic)]
        results.append([paint([*motley, "--seed", str(seed)], frame) for seed, frame in enumerate(frames, 1)])
        print(f"| {name} |", *(f"{flicker(each, motion):.3f} |" for each in (frames, *results)), flush=True)


def effects(program: Path, content: Path, style: Path, causes: list[str]) -> list[float]:
    """Each is the mean over three seeds."""
    with tempfile.TemporaryDirectory() as folder:
        picture = ImageOps.contain(Image.open(content).convert("RGB"), (LONG_SIDE, LONG_SIDE), Image.Resampling.LANCZOS)
        picture.save(Path(folder, "in.png"))
        picture.save(Path(folder, "in.jpg"), quality=95)

        def seeds(cause: str) -> np.ndarray:
            command = [program, *cause.split(), style, "--count", "3", "-o", "{seed}.ppm"]
            subprocess.run(list(map(str, command)), cwd=folder, check=True)
            return np.array([np.array(Image.open(Path(folder, f"{seed}.ppm"))) for seed in (1, 2, 3)], np.float32)

        plain = seeds("in.png")
        reroll = np.abs(plain - np.roll(plain, 1, 0)).mean()
        return [float(np.abs(seeds(cause) - plain).mean() / reroll) for cause in causes]


def print_causes(program: Path) -> None:
    rows = [
        effects(program, EXAMPLES / f"{a}.jpg", EXAMPLES / f"{b}.jpg", list(CAUSES.values())) for a, b in PAIRS.items()
    ]
    print("\n| Cause | Of a reroll: mean of six pairs | Worst pair |\n|---|---|---|")
    for name, shares in zip(CAUSES, zip(*rows, strict=True), strict=True):
        print(f"| {name} | {fmean(shares):.2f} | {max(shares):.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build-test")
    program = parser.parse_args().build.absolute() / "plugin/cli/motley"
    print_frames(program)
    print_causes(program)


if __name__ == "__main__":
    main()
