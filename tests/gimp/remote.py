"""A real GIMP with a fresh profile, called from Python through Script-Fu's console."""

import contextlib
import json
import os
import re
import select
import signal
import subprocess
import time
from pathlib import Path

import pytest

from pixels import read_png

PATIENCE = 120  # seconds; only a failing test waits this long
INTERACTIVE, NONINTERACTIVE, WITH_LAST_VALS = range(3)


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


def make_profile(home):
    """Returns the environment of a user who has installed the plug-in, and put it on F9."""
    profile = home / "profile"
    for folder in ("plug-ins", "gradients"):
        (profile / folder).mkdir(parents=True)
    plug_in = Path(os.environ["MOTLEY_GIMP2"]).resolve()
    (profile / "plug-ins" / plug_in.name).symlink_to(plug_in)
    (profile / "menurc").write_text('(gtk_accel_path "<Actions>/plug-in/plug-in-motley" "F9")\n')
    (profile / "gimprc").write_text("(check-updates no)\n")
    kept = {name: os.environ[name] for name in os.environ if name == "PATH" or name.endswith("SAN_OPTIONS")}
    return kept | {"HOME": str(home), "GIMP2_DIRECTORY": str(profile), "LC_ALL": "C.UTF-8"}


def to_scheme(value):
    return json.dumps(str(value), ensure_ascii=False) if isinstance(value, str | Path) else str(value)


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


class Gimp:
    """gimp.image_width(7) is (gimp-image-width 7). A single result comes without its list."""

    def __init__(self, process, home):
        self.process, self.home = process, home
        self.pipe = home / "replies"
        os.mkfifo(self.pipe)
        self.replies = os.open(self.pipe, os.O_RDWR)  # as a writer too, so that the pipe never ends
        self.process.stdin.write(Path(__file__).with_suffix(".scm").read_bytes())

    @classmethod
    @contextlib.contextmanager
    def start(cls, home, environment, *flags):
        command = ["gimp", "--new-instance", "--no-splash", "--no-data", "--no-fonts", *flags, "--batch", "-"]
        with (
            (home / "log").open("w") as log,
            running(command, env=environment, stdin=subprocess.PIPE, stdout=log, stderr=log, bufsize=0) as process,
        ):
            yield cls(process, home)

    def log(self):
        return (self.home / "log").read_text(errors="replace")

    def call(self, procedure, *arguments):
        call = " ".join([procedure, *map(to_scheme, arguments)])
        self.process.stdin.write(f"(serve {to_scheme(self.pipe)} (lambda () ({call})))\n".encode())
        reply, deadline = b"", time.monotonic() + PATIENCE
        while not reply.endswith(b"\n"):
            if select.select([self.replies], [], [], 1)[0]:
                reply += os.read(self.replies, 65536)
            elif time.monotonic() > deadline or "batch command" in self.log():  # the console has ended
                pytest.exit(f"GIMP did not answer ({call}):\n{self.log()}", returncode=1)
        status, value = from_scheme(reply.decode())
        if status == "error":
            raise GimpError(value)
        return value[0] if isinstance(value, list) and len(value) == 1 else value

    def __getattr__(self, name):
        return lambda *arguments: self.call("gimp-" + name.replace("_", "-"), *arguments)

    def open(self, path):
        """Returns the image and its active layer."""
        image = self.file_load(NONINTERACTIVE, path, path)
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

    def pixels(self, layer):
        self.call("save-png", layer, self.home / "layer.png")
        return read_png(self.home / "layer.png")

    def composite(self, image):
        layer = self.layer_new_from_visible(image, image, "composite")
        pixels = self.pixels(layer)
        self.item_delete(layer)
        return pixels

    def motley(self, drawable, style, *, diversity=-1, seed=1, count=1, options=""):
        """The style is a layer or a path. Returns the new layers."""
        style_arguments = (style, "") if isinstance(style, int) else (-1, style)
        image = self.item_get_image(drawable)
        made, layers = self.call(
            "plug-in-motley", NONINTERACTIVE, image, drawable, *style_arguments, diversity, seed, count, options
        )
        assert made == len(layers) == count
        return layers
