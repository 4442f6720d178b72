"""Time Motley and its peers in turn, in one run, and print the tables of docs/speed.md."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from statistics import median

from PIL import Image, ImageOps

from profiles import Figures, print_profile, total_seconds
from timing import Command, Timing, compare, heading, read_figures, run_in_turn, run_once

ROOT = Path(__file__).parents[2]
WEIGHTS = ROOT / "weights/motley.safetensors"
PARTS = ["commands", "networks", "busy", "large", "gimp", "memory", "films", "textures", "profiles", "windows"]
# A processor with only AVX2 would hold OpenBLAS to it too.
LEVELS = {"avx2": {"MOTLEY_KERNELS": "avx2", "OPENBLAS_CORETYPE": "Haswell"}, "best": {"MOTLEY_KERNELS": "best"}}
CLIP = "/usr/lib/python3/dist-packages/imageio/resources/images/cockatoo.mp4"  # from Debian's python3-imageio
CLIP_FRAMES = 61
FURTHER = 20  # seeds after the first
BATCH = 7  # pictures
Size = tuple[int, int]
SMALL, SQUARE, PRINT, HUGE, LARGE_STYLE = (512, 512), (2048, 2048), (6000, 4000), (12248, 8166), (5000, 4000)


@cache
def picture(scratch: Path, name: str, size: Size) -> Path:
    path = scratch / f"{name}-{size[0]}.jpg"
    ImageOps.fit(Image.open(ROOT / f"data/examples/{name}.jpg"), size).save(path, quality=95)
    return path


def gmic_stylize(scratch: Path, size: Size) -> Command:
    inputs = picture(scratch, "astronaut", size), picture(scratch, "road-to-tarascon", SMALL)
    return Command(["gmic", *inputs, "stylize[0]", "[1]", "keep[0]", "c", "0,255", "o", scratch / "peer.png"])


@cache
def large_gmic(scratch: Path) -> Timing:
    """It takes a minute, and has no levels."""
    return run_once(gmic_stylize(scratch, SQUARE))


class Bench:
    """All the parts at one level of the kernels."""

    def __init__(self, args: argparse.Namespace, scratch: Path, level: str) -> None:
        self.build, self.rounds, self.samples = args.build, args.rounds, args.samples
        self.scratch, self.level = scratch, level
        self.program = self.build / "plugin/cli/motley"
        self.own = scratch / level
        self.own.mkdir()

    def content(self, size: Size = SMALL) -> Path:
        return picture(self.scratch, "astronaut", size)

    def style(self, size: Size = SMALL) -> Path:
        return picture(self.scratch, "road-to-tarascon", size)

    def command(self, *words: str | Path, **variables: str) -> Command:
        return Command(list(words), LEVELS[self.level] | variables)

    def motley(self, options: str = "", size: Size = SMALL, style: Path | None = None, kind: str = "png") -> Command:
        out = self.own / f"{{seed}}.{kind}"
        return self.command(self.program, self.content(size), style or self.style(), "-o", out, *options.split())

    def commands(self) -> None:
        methods = ["brush", "style-swap", "wct", "avatar"]
        commands = {method: self.motley(f"--method {method}") for method in methods}
        commands["cnnmrf"] = self.motley("--method cnnmrf", (448, 448))
        commands["by colour"] = self.motley("--match-subjects 0")
        earlier, commands["used"] = self.motley(size=(448, 448)), self.motley()
        earlier.variables["XDG_CACHE_HOME"] = commands["used"].variables["XDG_CACHE_HOME"] = str(self.own / "cache")
        run_once(earlier)
        for method in ("brush", "avatar"):
            commands[f"many {method}"] = self.motley(f"--method {method} --count {FURTHER + 1}")
        for threads in (1, 2):
            commands[f"{threads} threads"] = self.motley(f"--count 20 --threads {threads}", kind="ppm")
        times = run_in_turn({**commands, "gmic": gmic_stylize(self.scratch, SMALL)}, self.rounds)
        rows = {"Whole command, both pictures new": times["brush"], "With a style used before": times["used"]}
        rows["With `match-subjects` 0"] = times["by colour"]
        rows |= {f"Whole command, `{method}`": times[method] for method in [*methods[1:], "cnnmrf"]}
        for method in ("brush", "avatar"):
            further = (times[f"many {method}"].seconds - times[method].seconds) / FURTHER
            rows[f"Each further seed, `{method}`"] = Timing(further)
        for name, timing in rows.items():
            compare(name, timing, "G'MIC Stylize", times["gmic"])
        compare("20 seeds to PPM, two threads", times["2 threads"], "One thread", times["1 threads"])

    def busy(self) -> None:
        commands = {"One seed": self.motley(), "10 seeds to PPM": self.motley("--count 10", kind="ppm")}
        idle = run_in_turn(commands, self.rounds)
        spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in os.sched_getaffinity(0)]
        try:
            for name, timing in run_in_turn(commands, self.rounds).items():
                compare(name, idle[name], "With a busy process on each core", timing)
        finally:
            for spinner in spinners:
                spinner.kill()

    def large(self) -> None:
        sizes = {"2.4": (1897, 1265), "24": PRINT, "square": SQUARE}
        times = run_in_turn({name: self.motley(size=size) for name, size in sizes.items()}, self.rounds)
        compare("2.4 megapixels", times["2.4"], "24 megapixels", times["24"])
        compare("2048 x 2048", times["square"], "G'MIC Stylize, one run", large_gmic(self.scratch))

    def memory(self) -> None:
        """One run each, since a peak hardly varies."""
        folder = self.own / "styles"
        folder.mkdir()
        for i in range(64):
            (folder / f"{i}.jpg").hardlink_to(self.style(PRINT))
        compare(
            "One small style",
            run_once(self.motley()),
            "A folder of 64 styles of 24 megapixels",
            run_once(self.motley(style=folder)),
        )
        small, large = (run_once(self.motley(size=size, style=self.style(LARGE_STYLE))) for size in (PRINT, HUGE))
        compare("24 megapixels with a style of 20", small, "100 megapixels", large)

    def gimp(self) -> None:
        folders = {count: self.own / f"batch-{count}" for count in (1, BATCH)}
        commands = {"small": self.motley(), "print": self.motley(size=PRINT)}
        for count, folder in folders.items():
            folder.mkdir()
            for i in range(count):
                shutil.copy(self.content(), folder / f"{i}.jpg")
            commands[folder.name] = self.command(self.program, folder, self.style(), "-o", f"{folder}-painted/")
        times = run_in_turn(commands, self.rounds)
        plug_in = next(self.build.glob("plugin/gimp/*/motley-gimp[23]"))
        words = ROOT / "tests/gimp/waits.py", str(self.rounds), self.style(), self.content(PRINT), folders[BATCH]
        figures = read_figures(self.command("/usr/bin/python3", "-B", *words, MOTLEY_PLUG_IN=str(plug_in)))
        waits = {name: Timing(*own) for name, own in figures.items()}
        in_batch = Timing((waits["batch"].seconds - waits["batch of one"].seconds) / (BATCH - 1))
        own_batch = Timing((times[f"batch-{BATCH}"].seconds - times["batch-1"].seconds) / (BATCH - 1))
        compare(
            "The command at 512 x 512",
            times["small"],
            "From the menu to the first preview, 24 megapixels",
            waits["preview"],
        )
        compare("The command at 24 megapixels", times["print"], "From OK to the layer", waits["layer"])
        compare("A picture of the command's batch", own_batch, "One of GIMP's", in_batch)
        compare("GIMP's own loading and saving", Timing(waits["load and save"].seconds / BATCH), "The same", in_batch)
        compare("A 16 x 16 selection on 1 megapixel", waits["selection on 1"], "On 48", waits["selection on 48"])

    def films(self) -> None:
        """Like a further seed, a frame leaves out the time of the first."""
        commands = {"seed": self.motley(), "seeds": self.motley(f"--count {FURTHER + 1}")}
        for size in ("640x360", "1920x1080"):
            for count in (1, CLIP_FRAMES):
                folder = self.own / f"{size}-{count}"
                folder.mkdir()
                run_once(
                    Command(
                        ["ffmpeg", "-i", CLIP, "-s", size, "-frames:v", str(count), "-q:v", "2", folder / "%03d.jpg"]
                    )
                )
                out = f"{folder}-painted/{{name}}.png"
                commands[folder.name] = self.command(self.program, folder, self.style(), "--steady", "1", "-o", out)
        times = run_in_turn(commands, self.rounds)
        small, large = (
            Timing((whole.seconds - times[f"{size}-1"].seconds) / (CLIP_FRAMES - 1), whole.megabytes)
            for size in ("640x360", "1920x1080")
            for whole in [times[f"{size}-{CLIP_FRAMES}"]]
        )
        seed = Timing((times["seeds"].seconds - times["seed"].seconds) / FURTHER)
        compare("Each further seed", seed, "A frame of 640 x 360", small)
        compare("A frame of 640 x 360", small, "One of 1920 x 1080", large)

    def textures(self) -> None:
        blank, out = self.own / "blank.png", self.own / "grown.png"
        run_once(Command(["gmic", "1024,1024,1,3,255", "o", blank]))
        for sample in self.samples:
            motley = self.command(self.program, blank, sample, "--true-scale", "1", "-o", out)
            gmic = Command(
                [
                    "gmic",
                    "srand",
                    "1",
                    sample,
                    "to_rgb",
                    "syntexturize_matchpatch",
                    "1024,1024",
                    "o",
                    self.own / "peer.png",
                ]
            )
            times = run_in_turn({"motley": motley, "gmic": gmic}, self.rounds)
            compare(f"{sample.name} to 1024 pixels", times["motley"], "G'MIC's patch-based synthesis", times["gmic"])

    def measure_stages(self, method: str) -> Figures:
        program, options = self.build / "tests/bench/stages", f"method={method} model='{WEIGHTS}'"
        return read_figures(self.command(program, self.content(), self.style(), options, self.own))

    def networks(self) -> None:
        """An error is the root mean square of the difference from PyTorch's floats, over that of those."""
        ours = self.measure_stages("brush")
        holders = self.build.glob("tests/bench/libonly-avx2.so") if self.level == "avx2" else []
        theirs = read_figures(
            self.command(sys.executable, Path(__file__).with_name("peers.py"), WEIGHTS, self.own, *holders)
        )
        note = ", not held to AVX2" if self.level == "avx2" and not theirs["held to avx2"][0] else ""
        for name, (seconds, error) in theirs.items():
            network, _, kind = name.partition(": ")
            if kind not in ("", "Motley"):
                own = f"The {network} network, off by {theirs[f'{network}: Motley'][1]:.1%}"
                compare(
                    own, Timing(ours[network][0]), f"ONNX Runtime, {kind}, off by {error:.1%}{note}", Timing(seconds)
                )
        painting = Timing(ours["painting"][0])
        compare("The painting network", painting, f"PyTorch, same weights{note}", Timing(theirs["torch"][0]))
        compare("The same", painting, f"PyTorch, VGG19 to level 4 and back{note}", Timing(theirs["vgg19"][0]))
        compare(
            "Exact match at level 4",
            Timing(ours["match"][0]),
            f"PyTorch, as a convolution{note}",
            Timing(theirs["match"][0]),
        )

    def profiles(self) -> None:
        brush, threads = self.measure_stages("brush"), len(os.sched_getaffinity(0))
        print_profile("A first `brush` seed", brush, "first", threads)
        print_profile("A further `brush` seed", brush, "further", threads)
        print_profile("A further `avatar` seed", self.measure_stages("avatar"), "further", threads)

    def windows(self) -> None:
        """The engine under wine. It needs root, and the chroot that `./bootstrap windows` leaves."""
        chroot = Path(os.environ.get("MOTLEY_WINDOWS_CHROOT", "/var/cache/motley-windows"))
        pictures = [f"/tmp/{Path(shutil.copy(path, chroot / 'tmp')).name}" for path in (self.content(), self.style())]
        variables = [
            f"{name}={value}" for name, value in (LEVELS[self.level] | {"WINEPATH": "Z:/windows/prefix/bin"}).items()
        ]
        inside = [
            str(ROOT / "tests/chroot/enter"),
            str(chroot),
            "--source",
            str(ROOT),
            "/source/tests/windows/start",
            "env",
            *variables,
        ]
        program = "wine", "/windows/build/tests/bench/stages.exe"
        command = Command([*inside, *program, *pictures, "model=/source/weights/motley.safetensors", "/tmp"])
        runs = [(self.measure_stages("brush"), read_figures(command)) for _ in range(self.rounds)]
        for kind in ("first", "further"):
            linux, wine = (
                Timing(median(total_seconds(own, kind) for own in system)) for system in zip(*runs, strict=True)
            )
            compare(f"A {kind} seed on Linux", linux, "Under wine", wine)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build-test")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS[:-1])
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=list(LEVELS))
    gravel = ROOT / "data/examples/gravel.jpg"
    parser.add_argument("--samples", nargs="+", type=Path, default=[gravel], help="for textures, of 256 pixels")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for level in args.levels:
            bench = Bench(args, Path(scratch), level)
            heading(f"Motley at `{level}`", "Median", "Against", "Median", "Ratio")
            for part in sorted(args.parts, key=PARTS.index):
                getattr(bench, part)()


if __name__ == "__main__":
    main()
