"""Paints every pair with one set of options, scores the pictures, and writes tables and contact sheets."""

import math
import shlex
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import torch
from PIL import Image, ImageOps
from torch import Tensor

from pictures import as_tensor
from scoring import Picture, score_pair
from vgg import Vgg

COLUMNS = ["D_pixel", "D_thumb", "D_LPIPS", "style", "content", "texture", "coverage", "seconds"]
SHEET_SEEDS, SHEET_CELL = 3, 192

Row = dict[str, float]


@dataclass(frozen=True)
class Run:
    name: str
    options: str = ""  # as on the command line
    seeds: int = 20
    scored: int = 3  # how many of the seeds get the perceptual columns
    every: int = 1  # above 1, only pairs whose content and style numbers add up to a multiple of it


def read(path: Path) -> Image.Image:
    return ImageOps.exif_transpose(Image.open(path)).convert("RGB")


def pictures_in(folder: Path) -> list[Path]:
    paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in Image.registered_extensions())
    if not paths:
        raise SystemExit(f"no pictures in {folder}")
    return paths


def table(rows: dict[str, Row]) -> str:
    def cell(row: Row, column: str) -> str:
        if column not in row:
            return "-"
        return f"{math.exp(row[column]) if column == 'texture' else row[column]:.3f}"

    lines = [["", *COLUMNS], ["---"] * (len(COLUMNS) + 1)]
    lines += [[name, *(cell(row, column) for column in COLUMNS)] for name, row in rows.items()]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


class Evaluation:
    def __init__(self, build: Path, contents: Path, styles: Path, out: Path) -> None:
        self.build, self.motley, self.vgg, self.out = build, build / "plugin/cli/motley", Vgg(build), out
        self.contents, self.styles = pictures_in(contents), pictures_in(styles)
        self.inputs = {path: Picture(self.vgg, as_tensor(read(path))) for path in self.contents + self.styles}
        out.mkdir(parents=True, exist_ok=True)

    def paint(self, run: Run, content: Path, style: Path) -> tuple[list[Image.Image], float]:
        """The seeds, and the seconds that the command took for each."""
        with tempfile.TemporaryDirectory() as folder:
            command = [self.motley, content, style, "-o", f"{folder}/{{seed}}.ppm", "--count", str(run.seeds)]
            start = time.monotonic()
            subprocess.run([*map(str, command), *shlex.split(run.options)], check=True)
            seconds = (time.monotonic() - start) / run.seeds
            return [read(path) for path in sorted(Path(folder).iterdir(), key=lambda path: int(path.stem))], seconds

    def measure(self, run: Run) -> Row:
        """The means over the pairs. NAME.md gets each pair's row, and NAME.jpg its first seeds."""
        shown = min(run.seeds, SHEET_SEEDS)
        sheet = Image.new("RGB", (SHEET_CELL * shown * len(self.styles), SHEET_CELL * len(self.contents)), "white")
        rows = {}
        for y, content in enumerate(self.contents):
            for x, style in enumerate(self.styles):
                if (x + y) % run.every:
                    continue
                results, seconds = self.paint(run, content, style)
                seeds: Tensor = torch.stack([as_tensor(result) for result in results])
                row = score_pair(self.vgg, seeds, run.scored, self.inputs[content], self.inputs[style])
                rows[f"{content.stem} + {style.stem}"] = {**row, "seconds": seconds}
                for place, result in enumerate(results[:shown], x * shown):
                    sheet.paste(ImageOps.contain(result, (SHEET_CELL - 2,) * 2), (place * SHEET_CELL, y * SHEET_CELL))
        sheet.save(self.out / f"{run.name}.jpg", quality=90)
        (self.out / f"{run.name}.md").write_text(table(rows))
        return {column: fmean(row[column] for row in rows.values()) for column in next(iter(rows.values()))}
