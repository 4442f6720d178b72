"""The experiments of Wang et al., "DivSwapper", and a verdict on each of its claims."""

import subprocess
from itertools import pairwise, product
from pathlib import Path
from statistics import fmean

import torch

from net import Model
from pictures import as_tensor
from runs import Evaluation, Row, Run, read
from statements import patches, ssn_factors, whiten

WEIGHTS = Path(__file__).parents[2] / "weights/motley.safetensors"
# The claims are tested on Avatar-Net, as in the paper's ablations, round its default diversity.
DEFAULT = 44
RANGES = [DEFAULT // 4, DEFAULT, DEFAULT * 4]
OPTIONS = ["content-noise", "top-k", "reshuffle"]
OPTION_AMOUNTS = [DEFAULT // 4, DEFAULT, DEFAULT * 2]


def method_runs(seeds: int, scored: int) -> list[Run]:
    runs = []
    for method in ("style-swap", "wct", "avatar", "cnnmrf"):
        options = f"--method {method} --strength 1"
        every, count = (3, min(seeds, 3)) if method == "cnnmrf" else (1, seeds)
        runs.append(Run(f"{method}, diversity 0", f"{options} --diversity 0", 1, 1, every))
        runs.append(Run(method, options, count, scored, every))
    return runs


def claim_runs(seeds: int, scored: int) -> list[Run]:
    def run(name: str, options: str, count: int = seeds, scored_count: int = scored) -> Run:
        return Run(name, f"--method avatar --strength 1 {options}", count, scored_count)

    def diversified(diversifier: str, diversity: int, scored_count: int = scored) -> Run:
        options = f"--diversifier {diversifier} --diversity {diversity}"
        return run(f"{diversifier} {diversity}", options, seeds, scored_count)

    spread = max(scored, 3)  # seeds enough to see how quality varies between them
    return [
        run("plain", "--diversity 0", 1, 1),
        *(diversified("ssn", diversity, spread if diversity == DEFAULT else scored) for diversity in RANGES),
        diversified("ssn-normal", DEFAULT, spread),
        *(diversified(option, amount) for option, amount in product(OPTIONS, OPTION_AMOUNTS)),
        *(diversified(name, DEFAULT) for name in ["random", *(f"ssn+{option}" for option in OPTIONS)]),
        run("dfp 0.5", "--diversity 0 --dfp 0.5"),
        run("ssn+dfp 0.5", f"--diversity {DEFAULT} --dfp 0.5"),
        *(run(f"ssn, patch size {size}", f"--diversity {DEFAULT} --patch-size {size}") for size in (3, 9)),
    ]


def diversity_at_content(curve: list[Row], content: float) -> float:
    """D_pixel where a curve's content first falls to this value, or at its end if it never does."""
    for before, after in pairwise(curve):
        if after["content"] < content <= before["content"]:
            way = (before["content"] - content) / (before["content"] - after["content"])
            return before["D_pixel"] + way * (after["D_pixel"] - before["D_pixel"])
    return curve[-1]["D_pixel"]


@torch.no_grad()
def norm_growth(evaluation: Evaluation, level: int, size: int, diversity: float) -> float:
    """The mean norm of the matched patches with SSN, over that without. Level 3 is raw, the others white."""
    encoder = Model(WEIGHTS).encoder
    maps = {path: encoder(as_tensor(read(path))[None], level)[-1] for path in evaluation.inputs}
    maps = {path: features if level == 3 else whiten(features) for path, features in maps.items()}
    ratios = []
    for seed, (content, style) in enumerate(product(evaluation.contents, evaluation.styles), 1):
        rows, keys = patches(maps[content], maps[style], size)
        scores, norms = rows[:: len(rows) // 256 | 1] @ keys.T, keys.norm(dim=1)
        shifted = scores * ssn_factors(keys, maps[style], size, diversity, seed)
        ratios.append(float(norms[shifted.argmax(1)].mean() / norms[(scores / norms).argmax(1)].mean()))
    return fmean(ratios)


def ssn_share_of_time(evaluation: Evaluation) -> float:
    """From the engine's own profile, since two whole runs differ by more than the share."""
    command = [evaluation.build / "tests/bench/stages", evaluation.contents[0], evaluation.styles[0]]
    lines = subprocess.check_output([*map(str, command), f"method=avatar model='{WEIGHTS}'"], text=True).splitlines()
    seconds = {name: float(value) for name, value, _ in (line.split("\t") for line in lines) if "stage " in name}
    return seconds["stage ssn"] / sum(seconds.values())


def verdicts(rows: dict[str, Row], evaluation: Evaluation) -> str:
    ssn, normal, claims = rows[f"ssn {DEFAULT}"], rows[f"ssn-normal {DEFAULT}"], []
    own = ssn["D_pixel"]
    for option in OPTIONS:
        curve = [rows["plain"], *(rows[f"{option} {amount}"] for amount in OPTION_AMOUNTS)]
        content = max(ssn["content"], min(row["content"] for row in curve))
        ours = diversity_at_content([rows["plain"], *(rows[f"ssn {each}"] for each in RANGES)], content)
        theirs = diversity_at_content(curve, content)
        figures = f"D_pixel {ours:.3f} against {theirs:.3f}, at content {content:.3f}"
        claims.append((f"SSN is more diverse than `{option}` at equal quality", ours > theirs, figures))
    for name in [*(f"{option} {DEFAULT}" for option in OPTIONS), "dfp 0.5"]:
        both, alone = rows[f"ssn+{name}"]["D_pixel"], rows[name]["D_pixel"]
        figures = f"D_pixel {both:.3f} against {own:.3f} and {alone:.3f}"
        claims.append((f"SSN with `{name.split()[0]}` beats either alone", both > max(own, alone), figures))

    raw, white = norm_growth(evaluation, 3, 3, 20), norm_growth(evaluation, 4, 5, DEFAULT)
    figures = f"mean matched norm x {white:.2f}; x {raw:.2f} on Style-Swap's raw features at range 20"
    claims.append(("SSN moves matches to patches of higher norm", min(raw, white) > 1, figures))
    by_range = [rows[f"ssn {diversity}"]["D_pixel"] for diversity in RANGES]
    figures = ", ".join(f"{value:.3f} at {each}" for value, each in zip(by_range, RANGES, strict=True))
    claims.append(("Diversity grows with the range", by_range == sorted(by_range), f"D_pixel {figures}"))
    by_size = [rows["ssn, patch size 3"]["D_pixel"], own, rows["ssn, patch size 9"]["D_pixel"]]
    figures = "D_pixel {:.3f}, {:.3f} and {:.3f} at sizes 3, 5 and 9".format(*by_size)
    claims.append(("Diversity changes with patch size, by 5% or more", max(by_size) > 1.05 * min(by_size), figures))
    spreads = [(normal[f"{column} spread"], ssn[f"{column} spread"]) for column in ("content", "style")]
    figures = "deviation between seeds: content {:.3f} against {:.3f}, style {:.3f} against {:.3f}"
    erratic = all(ours > theirs for ours, theirs in spreads)
    claims.append(("Normal sigma is more erratic than uniform", erratic, figures.format(*spreads[0], *spreads[1])))
    share = ssn_share_of_time(evaluation)
    claims.append(("SSN adds under 1% to the time", share < 0.01, f"{share:.2%} of a further seed"))

    lines = (f"| {claim} | {'yes' if holds else 'no'} | {figures} |\n" for claim, holds, figures in claims)
    return "\n| Claim | Holds | Figures |\n|---|---|---|\n" + "".join(lines)
