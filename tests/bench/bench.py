"""Time Motley and its peers in turn, in one run, and print the tables of docs/speed.md."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from PIL import Image, ImageOps

import peers

ROOT = Path(__file__).parents[2]
WEIGHTS = ROOT / "weights/motley.safetensors"
PARTS = ["commands", "stages", "busy", "large", "films", "textures"]
CLIP = "/usr/lib/python3/dist-packages/imageio/resources/images/cockatoo.mp4"  # from Debian's python3-imageio
CLIP_FRAMES = 61
FURTHER = 20  # seeds after the first
# The allocator settings that help PyTorch are not those of a user's shell.
PLAIN = {name: value for name, value in os.environ.items() if not name.startswith("MALLOC_")}
Command = list[str | Path]


@dataclass
class Timing:
    seconds: float
    megabytes: float = 0  # peak memory


def run_once(command: Command) -> Timing:
    with tempfile.NamedTemporaryFile("r") as memory:
        start = time.perf_counter()
        subprocess.run(["time", "-f%M", "-o", memory.name, *command], check=True, capture_output=True, env=PLAIN)
        return Timing(time.perf_counter() - start, int(memory.read()) / 1000)


def run_in_turn(commands: dict[str, Command], rounds: int) -> dict[str, Timing]:
    """Round by round, so that a change in the machine's speed touches all alike."""
    runs = defaultdict(list)
    for _ in range(rounds):
        for name, command in commands.items():
            runs[name].append(run_once(command))
    return {name: Timing(median(t.seconds for t in ts), max(t.megabytes for t in ts)) for name, ts in runs.items()}


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def compare(name: str, ours: Timing, peer: str, theirs: Timing) -> None:
    own_cell, peer_cell = (
        f"{t.seconds:.3f} s" + (f", {t.megabytes:.0f} MB" if t.megabytes else "") for t in (ours, theirs)
    )
    print(f"| {name} | {own_cell} | {peer} | {peer_cell} | {theirs.seconds / ours.seconds:.2f} |", flush=True)


class Bench:
    def __init__(self, build: Path, scratch: Path, rounds: int, samples: list[Path]) -> None:
        self.build, self.scratch, self.rounds, self.samples = build, scratch, rounds, samples

    def inputs(self, size: tuple[int, int]) -> list[Path]:
        paths = []
        for name, wanted in (("astronaut", size), ("road-to-tarascon", (512, 512))):
            paths.append(self.scratch / f"{name}-{wanted[0]}.jpg")
            if not paths[-1].exists():
                ImageOps.fit(Image.open(ROOT / f"data/examples/{name}.jpg"), wanted).save(paths[-1], quality=95)
        return paths

    def motley(self, options: str = "", size: tuple[int, int] = (512, 512), kind: str = "png") -> Command:
        out = self.scratch / f"{{seed}}.{kind}"
        return [self.build / "plugin/cli/motley", *self.inputs(size), "-o", out, *options.split()]

    def gmic(self, size: tuple[int, int] = (512, 512)) -> Command:
        return ["gmic", *self.inputs(size), "stylize[0]", "[1]", "keep[0]", "c", "0,255", "o", self.scratch / "g.png"]

    def commands(self) -> None:
        methods = ["brush", "style-swap", "wct", "avatar"]
        commands = {method: self.motley(f"--method {method}") for method in methods}
        commands["cnnmrf"] = self.motley("--method cnnmrf", (448, 448))
        for method in ("brush", "avatar"):
            commands[f"many {method}"] = self.motley(f"--method {method} --count {FURTHER + 1}")
        for threads in (1, 2):
            commands[f"{threads} threads"] = self.motley(f"--count 20 --threads {threads}", kind="ppm")
        times = run_in_turn({**commands, "gmic": self.gmic()}, self.rounds)
        for method in [*methods, "cnnmrf"]:
            compare(f"Whole command, `{method}`", times[method], "G'MIC Stylize", times["gmic"])
        for method in ("brush", "avatar"):
            further = Timing((times[f"many {method}"].seconds - times[method].seconds) / FURTHER)
            compare(f"Each further seed, `{method}`", further, "G'MIC Stylize", times["gmic"])
        compare("20 seeds to PPM, two threads", times["2 threads"], "One thread", times["1 threads"])

    def busy(self) -> None:
        command = {"": self.motley("--count 10", kind="ppm")}
        idle = run_in_turn(command, self.rounds)[""]
        spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in os.sched_getaffinity(0)]
        try:
            compare("10 seeds to PPM", idle, "With a busy process on each core", run_in_turn(command, self.rounds)[""])
        finally:
            for spinner in spinners:
                spinner.kill()

    def large(self) -> None:
        sizes = {"2.4": (1897, 1265), "24": (6000, 4000), "square": (2048, 2048)}
        times = run_in_turn({name: self.motley(size=size) for name, size in sizes.items()}, self.rounds)
        compare("2.4 megapixels", times["2.4"], "24 megapixels", times["24"])
        compare("2048 x 2048", times["square"], "G'MIC Stylize, one run", run_once(self.gmic(sizes["square"])))

    def films(self) -> None:
        """Like a further seed, a frame leaves out the time of the first."""
        style, program = self.inputs((512, 512))[1], self.build / "plugin/cli/motley"
        commands = {"seed": self.motley(), "seeds": self.motley(f"--count {FURTHER + 1}")}
        for size in ("640x360", "1920x1080"):
            for count in (1, CLIP_FRAMES):
                folder = self.scratch / f"{size}-{count}"
                folder.mkdir()
                run_once(["ffmpeg", "-i", CLIP, "-s", size, "-frames:v", str(count), "-q:v", "2", folder / "%03d.jpg"])
                commands[folder.name] = [
                    program,
                    folder,
                    style,
                    "--steady",
                    "1",
                    "-o",
                    f"{folder}-painted/{{name}}.png",
                ]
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
        blank, out = self.scratch / "blank.png", self.scratch / "grown.png"
        run_once(["gmic", "1024,1024,1,3,255", "o", blank])
        for sample in self.samples:
            motley: list[str | Path] = [self.build / "plugin/cli/motley", blank, sample, "--true-scale", "1", "-o", out]
            gmic: list[str | Path] = ["gmic", "srand", "1", sample, "to_rgb", "syntexturize_matchpatch", "1024,1024"]
            times = run_in_turn({"motley": motley, "gmic": [*gmic, "o", self.scratch / "peer.png"]}, self.rounds)
            compare(f"{sample.name} to 1024 pixels", times["motley"], "G'MIC's patch-based synthesis", times["gmic"])

    def measure_stages(self, method: str) -> dict[str, tuple[float, float]]:
        """Seconds and FLOPs by name."""
        command = [self.build / "tests/bench/stages", *self.inputs((512, 512)), f"method={method} model='{WEIGHTS}'"]
        lines = subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout.splitlines()
        return {name: (float(seconds), float(flops)) for name, seconds, flops in (line.split("\t") for line in lines)}

    def stages(self) -> None:
        measured = self.measure_stages("brush")
        network, match = Timing(measured["network"][0]), Timing(measured["match"][0])
        torch = Timing(peers.network_seconds(WEIGHTS))
        compare("Encoder and decoder", network, "PyTorch, same weights", torch)
        compare("The same in bytes", Timing(measured["network in bytes"][0]), "PyTorch, same weights", torch)
        compare("Encoder and decoder", network, "PyTorch, VGG19 to level 4 and back", Timing(peers.vgg19_seconds()))
        compare("Exact match at level 4", match, "PyTorch, as a convolution", Timing(peers.match_seconds()))

    def profile(self, method: str) -> None:
        measured = self.measure_stages(method)
        floats, in_bytes = (measured[name][1] / measured[name][0] for name in ("peak", "peak in bytes"))
        stages = {name.removeprefix("stage "): value for name, value in measured.items() if name.startswith("stage ")}
        total = sum(seconds for seconds, _ in stages.values())
        heading(f"A further `{method}` seed", "ms", "Of the time", "Of the peak")
        for name, (seconds, flops) in sorted(stages.items(), key=lambda item: -item[1][0]):
            peak = in_bytes if name.endswith("in bytes") else floats
            of_peak = f"{flops / seconds / peak:.0%} of {peak / 1e9:.0f} G/s" if flops else "-"
            print(f"| {name} | {seconds * 1000:.2f} | {seconds / total:.2%} | {of_peak} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build-test")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    gravel = ROOT / "data/examples/gravel.jpg"
    parser.add_argument("--samples", nargs="+", type=Path, default=[gravel], help="for textures, of 256 pixels")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.build, Path(scratch), args.rounds, args.samples)
        heading("Motley", "Median", "Against", "Median", "Ratio")
        for part in args.parts:
            getattr(bench, part)()
        if "stages" in args.parts:
            bench.profile("brush")
            bench.profile("avatar")


if __name__ == "__main__":
    main()
