"""Distil the encoder from VGG16, then train the decoder against the frozen encoder.

Progress is saved beside OUT every minute. Run the same command again to resume.
"""

import argparse
import random
import time
from pathlib import Path

import torch

from lessons import DecoderLesson, EncoderLesson, OuterLesson
from muon import Muon
from net import Model
from pictures import read_folders

SAVE_EVERY = 60  # seconds
WARM_UP = 100  # steps


def fit(lesson: EncoderLesson | OuterLesson | DecoderLesson, rate: float, seconds: float, checkpoint: Path) -> None:
    """Train until `seconds` are spent, counting those of earlier runs. The rate falls to 0 over the last 70%."""
    optimiser = Muon((p for p in lesson.parameters() if p.requires_grad), rate)
    step, spent = 0, 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        lesson.load_state_dict(saved["lesson"])
        optimiser.load_state_dict(saved["optimiser"])
        random.setstate(saved["random"])
        step, spent = saved["step"], saved["spent"]
    while spent < seconds:
        start, until, recent = time.monotonic() - spent, min(spent + SAVE_EVERY, seconds), []
        while spent < until:
            terms = torch.stack(lesson())
            torch.autograd.backward(terms.sum())
            step += 1
            optimiser.step(min(1, step / WARM_UP, (1 - spent / seconds) / 0.7))
            recent.append(terms.detach())
            spent = time.monotonic() - start
        state = {"lesson": lesson.state_dict(), "optimiser": optimiser.state_dict(), "random": random.getstate()}
        partial = checkpoint.with_suffix(".partial")
        torch.save({**state, "step": step, "spent": spent}, partial)
        partial.replace(checkpoint)
        losses = " ".join(f"{term:.3f}" for term in torch.stack(recent).mean(0))
        print(f"{type(lesson).__name__} step {step}, {spent / seconds:.0%}: {losses}", flush=True)
    lesson.finish()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT.safetensors")
    parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER")
    parser.add_argument("--start", type=Path, help="weights to continue from, in place of random ones")
    parser.add_argument("--encoder-minutes", type=float, default=15, help="0 skips this stage, as with the others")
    parser.add_argument("--outer-minutes", type=float, default=1, help="for the first layers and the last")
    parser.add_argument("--decoder-minutes", type=float, default=45)
    parser.add_argument("--rate", type=float, default=1, help="scales every learning rate")
    args = parser.parse_args()

    random.seed(0)
    torch.manual_seed(0)
    pictures, model = read_folders(args.folders), Model(args.start)
    # Trained weights take smaller steps than random ones.
    stages: list[tuple[type[EncoderLesson | OuterLesson | DecoderLesson], float, float]] = [
        (EncoderLesson, 0.015 if args.start else 0.03, args.encoder_minutes),
        (OuterLesson, 0.006, args.outer_minutes),
        (DecoderLesson, 0.0025 if args.start else 0.012, args.decoder_minutes),
    ]
    checkpoints = [args.out.with_suffix(f".{lesson.__name__}.checkpoint") for lesson, _, _ in stages]
    for (lesson, rate, minutes), checkpoint in zip(stages, checkpoints, strict=True):
        if minutes > 0:
            fit(lesson(model, pictures), args.rate * rate, 60 * minutes, checkpoint)
    model.save(args.out)
    for checkpoint in checkpoints:
        checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
