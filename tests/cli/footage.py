"""Small films to paint."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

AS_IT_IS = ["--steady", 0, "--strength", 0, "--stroke-size", 4]  # each frame comes back unpainted


def pan(picture="photo.png", count=3, size=(96, 64)):
    whole = Image.open(picture).convert("RGB")
    return [whole.crop((40 + 2 * i, 50, 40 + 2 * i + size[0], 50 + size[1])) for i in range(count)]


def two_shots(count=3):
    return pan("photo.png", count) + pan("style.png", count)


def save_folder(frames, folder="frames", first=8):
    """Their numbers pass from 9 to 10, so that the order of bytes is not theirs."""
    Path(folder).mkdir()
    for number, frame in enumerate(frames, first):
        frame.save(f"{folder}/f{number}.png")


def save_animation(frames, path, **options):
    frames[0].save(path, save_all=True, append_images=frames[1:], lossless=True, **options)


def frames_of(path):
    return [np.array(frame.convert("RGBA")).astype(int) for frame in ImageSequence.Iterator(Image.open(path))]


def delays_of(path):
    return [frame.convert("RGBA").info["duration"] for frame in ImageSequence.Iterator(Image.open(path))]


def bytes_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}
