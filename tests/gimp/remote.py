"""A real GIMP with a fresh profile, called from Python through Script-Fu's console."""

import contextlib
import json
import os
import re
import select
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pytest

from pixels import REPOSITORY
from xcf import read_top_layer

PATIENCE = 120  # seconds; only a failing test waits this long
INTERACTIVE, NONINTERACTIVE, WITH_LAST_VALS = range(3)
PLUG_IN = Path(os.environ["MOTLEY_PLUG_IN"]).resolve()
VERSION = int(PLUG_IN.stem[-1])
UNDER_WINE = PLUG_IN.suffix == ".exe"  # tests/windows/run then has its folder on the module path
FILL_WHITE = 2 if VERSION == 2 else 3  # GIMP 3 has a middle grey before it
SCRIPT_FU = ["--batch-interpreter=plug-in-script-fu-eval"]
# What a fresh user keeps of our environment. Two hosts paint the same pixels only with the same kernels.
INHERITED = {
    name: value
    for name, value in os.environ.items()
    if re.fullmatch("PATH|.*SAN_OPTIONS|MOTLEY_KERNELS|OPENBLAS_.*", name)
}
if UNDER_WINE:
    import wine


class GimpError(Exception):
    """A procedure failed, with this message."""


def wait_for(condition, what):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


@contextlib.contextmanager
def running(command, **options):
    """Starts a program, and ends it and its children afterwards."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(5)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def as_gimp_sees(value):
    return wine.windows_word(value) if UNDER_WINE else str(value)


def make_profile(home):
    """Returns the environment of a user who has installed the plug-in, and put it on F9."""
    profile = home / "profile"
    for folder in (f"plug-ins/{PLUG_IN.stem}", "environ", "gradients", "scripts"):
        (profile / folder).mkdir(parents=True)
    if UNDER_WINE:
        shutil.copytree(PLUG_IN.parent, profile / "plug-ins" / PLUG_IN.stem, dirs_exist_ok=True)
    else:
        (profile / "plug-ins" / PLUG_IN.name / PLUG_IN.name).symlink_to(PLUG_IN)
    (profile / "scripts" / "motley-batch.scm").symlink_to(REPOSITORY / "data" / "motley-batch.scm")
    # GIMP's file plug-ins use none of GEGL's operations, and spend most of their time loading them.
    (profile / "environ" / "quick.env").write_text(f"GEGL_PATH={as_gimp_sees(profile / 'gradients')}\n")
    settings = "(check-updates no)\n"
    if VERSION == 2:
        (profile / "menurc").write_text('(gtk_accel_path "<Actions>/plug-in/plug-in-motley" "F9")\n')
    else:
        (profile / "shortcutsrc").write_text('(file-version 1)\n(action "plug-in-motley" "F9")\n')
        settings += '(config-version "3.99.0")\n(show-welcome-dialog no)\n'  # none after an update either
    (profile / "gimprc").write_text(settings)
    own = {"HOME": str(home), f"GIMP{VERSION}_DIRECTORY": as_gimp_sees(profile), "LC_ALL": "C.UTF-8"}
    return INHERITED | own | (wine.gimp_variables(home) if UNDER_WINE else {})


def to_scheme(value):
    return json.dumps(as_gimp_sees(value), ensure_ascii=False) if isinstance(value, str | Path) else str(value)


def from_scheme(text):
    """Lists and vectors become lists, and symbols strings."""
    stack = [[]]
    for token in re.findall(r'"(?:\\.|[^"\\])*"|#?\(|\)|[^\s()]+', text):
        if token in ("(", "#("):
            stack.append([])
        elif token == ")":
            stack[-2].append(stack.pop())
        else:
            stack[-1].append(json.loads(token) if re.match(r'"|-?\d', token) else token)
    return stack[0][0]


@contextlib.contextmanager
def refused(gimp, image, cause):
    """The call inside must fail, name the cause, and leave the image as it was."""
    gimp.image_clean_all(image)
    before = gimp.layers(image), gimp.image_list()
    with pytest.raises(GimpError) as failure:
        yield
    message = str(failure.value).split(": ", 1)[1]  # after Script-Fu's own words
    assert re.search(cause, message), message
    assert (gimp.layers(image), gimp.image_list()) == before
    assert not gimp.image_is_dirty(image)


def options(**settings):
    return shlex.join(f"{name.replace('_', '-')}={as_gimp_sees(value)}" for name, value in settings.items())


class Gimp:
    """gimp.image_width(7) is (gimp-image-width 7). A single result comes without its list."""

    def __init__(self, process, home):
        self.process, self.home = process, home
        self.pipe = home / "replies"
        os.mkfifo(self.pipe)
        self.replies = os.open(self.pipe, os.O_RDWR)  # as a writer too, so that the pipe never ends
        for name in ("remote.scm", "remote-gimp3.scm")[: VERSION - 1]:
            self.process.stdin.write(Path(__file__).with_name(name).read_bytes())

    @classmethod
    @contextlib.contextmanager
    def start(cls, home, environment, *flags):
        program = "gimp-console" if "--no-interface" in flags else "gimp"  # GIMP 3's wants a display even so
        words = ["wine", as_gimp_sees(wine.GIMP_FOLDER / f"{program}-3.0.exe")] if UNDER_WINE else [program]
        command = [*words, "--new-instance", "--no-splash", "--no-data", *flags, *SCRIPT_FU, "--batch", "-"]
        with (
            (home / "log").open("w") as log,
            running(command, env=environment, stdin=subprocess.PIPE, stdout=log, stderr=log, bufsize=0) as process,
        ):
            yield cls(process, home)

    def log(self):
        """Without two warnings of GIMP's own. Any plug-in gives the first when GIMP 3 hangs up on it as it quits.

        GIMP 2.10 gives the second when it opens a file with XMP that it does not know, such as a recipe.
        """
        known = (
            r"LibGimp-WARNING .*gimp_flush.*Broken pipe|WARNING: No namespace info available for XMP prefix `motley'"
        )
        return re.sub(known, "", (self.home / "log").read_text(errors="replace"))

    def call(self, procedure, *arguments):
        self.send(procedure, *arguments)
        return self.receive()

    def send(self, procedure, *arguments):
        self.last_call = " ".join([procedure, *map(to_scheme, arguments)])
        self.process.stdin.write(f"(serve {to_scheme(self.pipe)} (lambda () ({self.last_call})))\n".encode())

    def receive(self):
        reply, deadline = b"", time.monotonic() + PATIENCE
        while not reply.endswith(b"\n"):
            if select.select([self.replies], [], [], 1)[0]:
                reply += os.read(self.replies, 65536)
            elif time.monotonic() > deadline or self.process.poll() is not None or "batch command" in self.log():
                pytest.exit(f"GIMP did not answer ({self.last_call}):\n{self.log()[-3000:]}", returncode=1)
        status, value = from_scheme(reply.decode())
        if status == "error":
            raise GimpError(value)
        return value[0] if isinstance(value, list) and len(value) == 1 else value

    def __getattr__(self, name):
        return lambda *arguments: self.call("gimp-" + name.replace("_", "-"), *arguments)

    def open(self, path):
        """Returns the image and its active layer."""
        image = self.file_load(NONINTERACTIVE, path, path)
        if VERSION == 3 and Path(path).suffix != ".xcf":
            # File > Open names an image after its file. For a script, GIMP 3 does that only for an XCF.
            twin = Path(tempfile.mkdtemp(dir=self.home)) / Path(path).name
            self.xcf_save(NONINTERACTIVE, image, twin)
            self.image_delete(image)
            image = self.xcf_load(NONINTERACTIVE, twin)
        return image, self.image_get_active_layer(image)

    def add_file(self, image, path, parent=0, position=0):
        layer = self.file_load_layer(NONINTERACTIVE, image, path)
        self.image_insert_layer(image, layer, parent, position)
        return layer

    def layers(self, image):
        """From the top down."""
        return self.image_get_layers(image)[1]

    def names(self, image):
        return [self.item_get_name(layer) for layer in self.layers(image)]

    def children(self, group):
        return self.item_get_children(group)[1]

    def pixels(self, layer):
        """RGBA on a scale of 0-255, unclipped. Linear light is given sRGB's curve."""
        self.call("save-layer", layer, self.home / "layer.xcf")
        values, linear = read_top_layer(self.home / "layer.xcf")
        channels = values.shape[2]
        colour = values[..., :3] if channels >= 3 else values[..., :1].repeat(3, axis=2)
        alpha = values[..., -1:] if channels % 2 == 0 else np.ones_like(values[..., :1])
        if linear:
            colour = np.where(colour > 0.0031308, 1.055 * np.abs(colour) ** (1 / 2.4) - 0.055, 12.92 * colour)
        return np.dstack([colour, alpha]) * 255

    def recipe(self, layer):
        """The layer's parasite, as it is in an XCF."""
        self.call("save-layer", layer, self.home / "layer.xcf")
        text = re.search(rb"motley-recipe\0.{8}([^\0]*)", (self.home / "layer.xcf").read_bytes(), re.DOTALL)[1]
        return json.loads(text)

    def save(self, image, path):
        self.file_save(NONINTERACTIVE, image, self.layers(image)[0], path, path)

    def reopen(self, image, path=None):
        """Saves the image as an XCF, closes it, and opens that."""
        path = path or self.home / "saved.xcf"
        self.save(image, path)
        self.image_delete(image)
        return self.open(path)[0]

    def listen(self):
        """Returns a function that returns what GIMP has said since."""
        start = len(self.log())
        return lambda: self.log()[start:]

    def composite(self, image):
        layer = self.layer_new_from_visible(image, image, "composite")
        pixels = self.pixels(layer)
        self.item_delete(layer)
        return pixels

    def motley(self, drawable, style, *, diversity=-1, seed=1, count=1, options=""):
        """The style is a layer or a path. Returns the new layers."""
        self.start_motley(drawable, style, diversity, seed, count, options)
        made, layers = self.receive()
        assert made == len(layers) == count
        return layers

    def start_motley(self, drawable, style, diversity=-1, seed=1, count=1, options="", mode=NONINTERACTIVE):
        style_arguments = (style, "") if isinstance(style, int) else (-1, style)
        image = self.item_get_image(drawable)
        self.send("plug-in-motley", mode, image, drawable, *style_arguments, diversity, seed, count, options)

    def repeat(self, drawable):
        """What Filters > Repeat does. Returns the new layer."""
        self.start_motley(drawable, "", mode=WITH_LAST_VALS)
        _, [layer] = self.receive()
        return layer
