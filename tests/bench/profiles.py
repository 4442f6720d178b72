"""Where a painting's time goes, from what the program `stages` has measured."""

from timing import heading

Figures = dict[str, list[float]]  # seconds, FLOPs and bytes, by name
CORES = (8, 16)


def share_of_peak(figures: Figures, name: str, seconds: float, flops: float, moved: float) -> str:
    peak = figures["peak of memory" if not flops else "peak in bytes" if name.endswith("in bytes") else "peak"]
    rate = (peak[1] + peak[2]) / peak[0]
    return (
        f"{(flops or moved) / seconds / rate:.0%} of {rate / 1e9:.0f} {'G' if flops else 'GB'}/s"
        if flops or moved
        else "-"
    )


def total_seconds(figures: Figures, kind: str) -> float:
    return sum(own[0] for name, own in figures.items() if name.startswith(f"{kind}: "))


def print_profile(title: str, figures: Figures, kind: str, threads: int) -> None:
    """The kind is `first` or `further`. More cores are reckoned by Amdahl's law, and so are a best case."""
    stages = {name.removeprefix(f"{kind}: "): own for name, own in figures.items() if name.startswith(f"{kind}: ")}
    total = total_seconds(figures, kind)
    heading(title, "ms", "Of the time", "Of the peak")
    for name, own in sorted(stages.items(), key=lambda item: -item[1][0]):
        print(f"| {name} | {own[0] * 1000:.2f} | {own[0] / total:.1%} | {share_of_peak(figures, name, *own)} |")
    serial, loops, _ = figures[f"serial {kind}"]
    if loops > 0:
        reckoned = " and ".join(f"{(serial + (total - serial) * threads / n) * 1000:.0f} ms on {n}" for n in CORES)
        outside = f"{serial * 1000:.1f} of them outside {loops:.0f} parallel loops"
        print(f"\n{total * 1000:.0f} ms on {threads} cores, {outside}: {reckoned}.")
