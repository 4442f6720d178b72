"""Paint every content with every style, score the pictures, and write tables and contact sheets to OUT."""

import argparse
from pathlib import Path

import paper
from runs import Evaluation, Run, table

ROOT = Path(__file__).parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for folder in ("contents", "styles", "out"):
        parser.add_argument(folder, type=Path, metavar=folder.upper())
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--options", default="", help="for motley, as in --options='--method wct'")
    what.add_argument("--paper", action="store_true", help="the paper's methods, at diversity 0 and the default")
    what.add_argument("--claims", action="store_true", help="test the paper's claims about SSN")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--scored", type=int, default=3, help="how many seeds get the perceptual columns")
    parser.add_argument("--build", type=Path, default=ROOT / "build-test")
    args = parser.parse_args()

    evaluation = Evaluation(args.build, args.contents, args.styles, args.out)
    runs = [Run("motley", args.options, args.seeds, args.scored)]
    if args.paper:
        runs = paper.method_runs(args.seeds, args.scored)
    if args.claims:
        runs = paper.claim_runs(args.seeds, args.scored)
    rows = {run.name: evaluation.measure(run) for run in runs}
    report = table(rows) + (paper.verdicts(rows, evaluation) if args.claims else "")
    (args.out / ("paper.md" if args.paper else "claims.md" if args.claims else "summary.md")).write_text(report)
    print(report)


if __name__ == "__main__":
    main()
