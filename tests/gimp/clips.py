"""Short films and retouches to paint, and the command line's answer for a film."""

import os
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from pixels import read_png
from remote import FILL_WHITE

SIZE = 128, 96
REPLACE = 2


def write_pan(photograph, folder, count=3):
    """The frames 1.png, 2.png and so on."""
    folder.mkdir()
    paths = [folder / f"{number}.png" for number in range(1, count + 1)]
    for step, path in enumerate(paths):
        Image.open(photograph).crop((4 * step, 0, 4 * step + SIZE[0], SIZE[1])).save(path)
    return paths


def write_gif(photograph, path, folder, durations=(40, 120, 70)):
    """A square moves over a picture, so that the later layers are small. The folder gets the whole frames."""
    ground = Image.open(photograph).crop((0, 0, *SIZE)).quantize(64)
    frames = [ground.copy() for _ in durations]
    folder.mkdir()
    for step, frame in enumerate(frames):
        frame.paste(5, (20 + 8 * step, 40, 44 + 8 * step, 64))
        frame.convert("RGB").save(folder / f"{step + 1}.png")
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=list(durations), disposal=1)
    return path


def open_as_layers(gimp, paths, name="{}"):
    """Returns the image and its layers, the first frame first. Each is named after its file."""
    image, first = gimp.open(paths[0])
    layers = [first, *(gimp.add_file(image, path) for path in paths[1:])]
    for layer, path in zip(layers, paths, strict=True):
        gimp.item_set_name(layer, name.format(path.stem))
    return image, layers


def add_keys(gimp, image, name, keys):
    """A group on top, from each key's name to its file."""
    group = gimp.layer_group_new(image)
    gimp.image_insert_layer(image, group, 0, 0)
    gimp.item_set_name(group, name)
    for key, path in keys.items():
        gimp.item_set_name(gimp.add_file(image, path, group), key)
    return group


def write_key(frame, path):
    """The frame with its colours swapped."""
    path.parent.mkdir(exist_ok=True)
    Image.merge("RGB", Image.open(frame).split()[::-1]).save(path)
    return path


def command_line_film(folder, *styles, **settings):
    options = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    with tempfile.TemporaryDirectory() as out:
        command = [os.environ["MOTLEY_CLI"], folder, *styles, "-o", f"{out}/{{name}}.png", "--steady=1", *options]
        subprocess.run(command, check=True, env=os.environ | {"XDG_STATE_HOME": out})
        return [read_png(path) for path in sorted(Path(out).glob("*.png"), key=lambda path: int(path.stem))]


def whiten(gimp, drawable, *rectangle):
    """The rectangle is in the image's coordinates."""
    image = gimp.item_get_image(drawable)
    gimp.image_select_rectangle(image, REPLACE, *rectangle)
    gimp.drawable_edit_fill(drawable, FILL_WHITE)
    gimp.selection_none(image)
