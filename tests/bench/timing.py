"""Running commands against the clock, and printing tables."""

import os
import subprocess
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

# The allocator settings that help PyTorch are not those of a user's shell.
PLAIN = {name: value for name, value in os.environ.items() if not name.startswith("MALLOC_")}
Words = list[str | Path]


@dataclass
class Command:
    """It starts with nothing in Motley's cache, unless its variables name one."""

    words: Words
    variables: dict[str, str] = field(default_factory=dict)


@dataclass
class Timing:
    seconds: float
    megabytes: float = 0  # peak memory


def run_once(command: Command) -> Timing:
    with tempfile.TemporaryDirectory() as home:
        memory = Path(home, "memory")
        variables = PLAIN | {"XDG_CACHE_HOME": home, "XDG_STATE_HOME": home} | command.variables
        start = time.perf_counter()
        subprocess.run(["time", "-f%M", "-o", memory, *command.words], check=True, capture_output=True, env=variables)
        return Timing(time.perf_counter() - start, int(memory.read_text()) / 1000)


def run_in_turn(commands: dict[str, Command], rounds: int) -> dict[str, Timing]:
    """Round by round, so that a change in the machine's speed touches all alike.

    Each round starts with a run that does not count. A virtual machine gives its free memory back during a peer's long
    run, and whatever came next would pay for fetching it.
    """
    runs = defaultdict(list)
    for _ in range(rounds):
        run_once(next(iter(commands.values())))
        for name, command in commands.items():
            runs[name].append(run_once(command))
    return {name: Timing(median(t.seconds for t in ts), max(t.megabytes for t in ts)) for name, ts in runs.items()}


def read_figures(command: Command) -> dict[str, list[float]]:
    """Of a program that prints lines of a name and numbers, between tabs."""
    said = subprocess.check_output(command.words, text=True, env=os.environ | command.variables)
    return {name: list(map(float, numbers)) for name, *numbers in (line.split("\t") for line in said.splitlines())}


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def compare(name: str, ours: Timing, peer: str, theirs: Timing) -> None:
    own_cell, peer_cell = (
        f"{t.seconds:.3f} s" + (f", {t.megabytes:.0f} MB" if t.megabytes else "") for t in (ours, theirs)
    )
    print(f"| {name} | {own_cell} | {peer} | {peer_cell} | {theirs.seconds / ours.seconds:.2f} |", flush=True)
