"""One table of requests, which the command line and a script in GIMP must answer alike."""

import json
import os
import shlex
import subprocess

import pytest
from PIL import Image, ImageOps

from pixels import assert_same, difference, read_png
from remote import INHERITED, GimpError

# A recipe, the styles that are given, and the settings. Then a request that must differ, to show that they count.
PAINTED = {
    "another-method": ("plain.png", "", "method=wct", "method=wct diversity=13 strength=0.75"),
    "a-chosen-value-stays": ("strong.png", "", "method=wct", "method=wct strength=0.5"),
    "lock-seed-beside-a-recipe": ("plain.png", "", "lock-mask=left.png lock-seed=9", "lock-mask=left.png"),
    "a-crop-of-the-style-named-again": ("cropped.json", "style.png", "", "recipe=plain.png"),
    "a-crop-of-a-moved-style": ("cropped.json", "copy.png", "", "recipe=plain.png"),
    "no-crop-for-another-style": ("cropped.json", "other.png", "", "seed=2"),
    "a-preset-by-name": ("Ink 50%", "style.png", "", "strength=0.9"),
    "a-lock-and-another-style": ("plain.png", "other.png", "lock-mask=left.png", ""),
    "a-locked-mix-and-one-style": ("locked-mix.png", "harvest", "", "recipe=plain.png"),
    "locks-piled-up": ("locked-mix.png", "", "lock-mask=top.png seed=8 style-weights=1,3", "seed=8"),
    "a-folder-and-a-painting": ("plain.png", "artist harvest", "style-weights=1,2", "style-weights=9,1"),
}
REFUSED = {
    "lock-seed-alone": ("plain.png", "", "lock-seed=3", "needs a lock-mask"),
    "a-crop-that-no-longer-fits": ("too-wide.json", "", "", "The crop does not lie inside"),
    "too-few-weights": ("plain.png", "style.png other.png", "style-weights=1", "one number for each style"),
    "no-such-preset": ("Ink 60%", "style.png", "", "No such file"),
}


class Hosts:
    def __init__(self, folder, home):
        self.folder = folder
        self.environment = INHERITED | {"HOME": str(home), "LC_ALL": "C.UTF-8"}

    def path(self, name):
        """GIMP runs in another folder, so both get the full names of files."""
        return str(self.folder / name) if (self.folder / name).exists() else name

    def settings(self, recipe, settings):
        pairs = [("recipe", recipe)] * bool(recipe) + [word.split("=") for word in settings.split()]
        return [f"{name}={self.path(value)}" for name, value in pairs]

    def command(self, recipe, styles, settings, out="out.png"):
        command = [os.environ["MOTLEY_CLI"], self.path("photo.png"), *map(self.path, styles.split())]
        command += ["-o", self.folder / out, *(f"--{word}" for word in self.settings(recipe, settings))]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True)

    def command_pixels(self, *request, out="out.png"):
        done = self.command(*request, out=out)
        assert done.returncode == 0, done.stderr
        return read_png(self.folder / out)

    def script_pixels(self, gimp, recipe, styles, settings):
        words = self.settings(recipe, settings) + [f"style={self.path(style)}" for style in styles.split()]
        [layer] = gimp.motley(gimp.open(self.path("photo.png"))[1], "", seed=-1, options=shlex.join(words))
        return gimp.pixels(layer)


@pytest.fixture(scope="module")
def hosts(tmp_path_factory, batch_home, photograph, painting):
    folder = tmp_path_factory.mktemp("requests")
    (folder / "artist").mkdir()
    style = Image.open(painting)
    pictures = {"photo": Image.open(photograph), "style": style, "other": ImageOps.invert(style)}
    pictures |= {"copy": style, "artist/a": style, "artist/b": ImageOps.flip(style)}
    for name, box in (("left", (0, 0, 4, 10)), ("top", (0, 0, 10, 4))):
        pictures[name] = Image.new("L", (10, 10))
        pictures[name].paste(255, box)
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png")

    hosts = Hosts(folder, batch_home[0])
    hosts.command_pixels("", "style.png", "stroke-size=4 seed=5", out="plain.png")
    hosts.command_pixels("plain.png", "", "strength=0.9", out="strong.png")
    hosts.command_pixels(
        "", "style.png other.png", "stroke-size=4 seed=5 style-weights=3,1 lock-mask=left.png", out="locked-mix.png"
    )
    recipe = json.loads(subprocess.check_output(["exiftool", "-b", "-XMP:Recipe", folder / "plain.png"]))
    for name, crop in (("cropped.json", [20, 30, 120, 160]), ("too-wide.json", [20, 30, 999, 160])):
        recipe["styles"][0]["crop"] = crop
        (folder / name).write_text(json.dumps(recipe))
    presets = batch_home[0] / ".config/motley/presets"
    presets.mkdir(parents=True, exist_ok=True)
    (presets / "Ink 50%25.json").write_text('{"format": 3, "settings": {"stroke-size": 4, "strength": 0.5}}')
    return hosts


@pytest.mark.parametrize("name", PAINTED)
def test_both_paint_the_same_picture(gimp, hosts, name):
    recipe, styles, settings, other_settings = PAINTED[name]
    wanted = hosts.command_pixels(recipe, styles, settings)
    assert_same(hosts.script_pixels(gimp, recipe, styles, settings), wanted)
    assert difference(hosts.command_pixels(recipe, styles, other_settings), wanted) > 1


@pytest.mark.parametrize("name", REFUSED)
def test_both_refuse_for_the_same_cause(gimp, hosts, name):
    *request, cause = REFUSED[name]
    done = hosts.command(*request)
    assert (done.returncode != 0, cause in done.stderr) == (True, True), done.stderr
    with pytest.raises(GimpError, match=cause):
        hosts.script_pixels(gimp, *request)
