"""A private X screen, and Motley's dialog on it as a screen reader and a keyboard reach it."""

import contextlib
import io
import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
from gi.repository import GLib
from PIL import Image

from pixels import difference, look
from remote import VERSION, Gimp, make_profile, running, wait_for

SCREEN = 1366, 768
TITLE = "Motley Style Transfer"
OK, CANCEL, ADD_LAYER, REROLL, MORE_SETTINGS = (f"alt+{letter}" for letter in "ocyrg")
DIRECT, PAIR, LOCK, REROLL_ONE, PROTECT, EXCLUDE = (f"ctrl+{letter}" for letter in "dplrte")
GRID, SIDE_BY_SIDE, APPLY_TO_MANY, REDO, OUTPUT = (f"ctrl+{letter}" for letter in "gbmyo")
BACK, ON, STAR = "alt+Left", "alt+Right", "alt+Up"
LIGHT_THEME = '(theme "Light")' if VERSION == 2 else "(theme-color-scheme light)"
OPEN, REPEAT, RESHOW, UNDO = "F9", "ctrl+f", "ctrl+shift+f", "ctrl+z"


@contextlib.contextmanager
def start_desktop(environment, size=SCREEN):
    """Yields the variables that put a program on it. Only once in a process, for pyatspi's sake."""
    with contextlib.ExitStack() as stack:

        def start(*command):
            options = {"env": environment, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
            return stack.enter_context(running(command, **options)).stdout

        screen = start("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "{}x{}x24".format(*size))
        environment = environment | {"DISPLAY": ":" + screen.readline().strip(), "XDG_RUNTIME_DIR": environment["HOME"]}
        bus = start("dbus-daemon", "--session", "--nofork", "--print-address")
        environment["DBUS_SESSION_BUS_ADDRESS"] = bus.readline().strip()
        os.environ.pop("AT_SPI_BUS_ADDRESS", None)
        os.environ.update({name: environment[name] for name in ("DISPLAY", "DBUS_SESSION_BUS_ADDRESS")})

        start("openbox")
        wait_for(lambda: xdotool("get_num_desktops"), "the window manager")
        yield {name: environment[name] for name in ("DISPLAY", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS")}


def locale_variables(folder, name):
    """Builds a locale, so that the machine need not have it."""
    subprocess.run(["localedef", "--inputfile", name, "--charmap", "UTF-8", folder / f"{name}.UTF-8"], check=True)
    return {"LOCPATH": str(folder), "LC_ALL": f"{name}.UTF-8"}


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True).stdout.strip()


def find_window(title):
    return xdotool("search", "--onlyvisible", "--limit", 1, "--name", title)


def focus_window(title):
    def focused():
        window = find_window(title)
        xdotool("windowactivate", window)
        return window and xdotool("getactivewindow") == window

    wait_for(focused, f"the window {title}")


def press(title, *keys):
    focus_window(title)
    xdotool("key", *keys)


def drag(*points, button=1, pause=0.03):
    moves = [word for x, y in points for word in ("mousemove", round(x), round(y), "sleep", pause)]
    xdotool(*moves[:5], "mousedown", button, *moves[5:], "mouseup", button)


def screenshot():
    png = subprocess.run(["import", "-window", "root", "png24:-"], capture_output=True, check=True).stdout
    return Image.open(io.BytesIO(png))


@contextlib.contextmanager
def windowed_gimp(home, variables, preferences=""):
    """Its windows have titles that tell it from another GIMP on the screen."""
    environment = make_profile(home) | {"G_MESSAGES_DEBUG": "Motley"} | variables
    with (home / "profile" / "gimprc").open("a") as gimprc:
        gimprc.write(f'(image-title-format "{home.name} image %p ")\n{preferences}')
    with Gimp.start(home, environment, "--console-messages") as gimp:
        yield gimp


class Canvas:
    """A content's image, in GIMP's window."""

    def __init__(self, gimp, path):
        self.gimp = gimp
        self.image, self.content = gimp.open(path)
        gimp.image_clean_all(self.image)
        self.display = gimp.display_new(self.image)
        self.title = f"^{gimp.home.name} image {self.image} "

    def press(self, key):
        self.gimp.displays_flush()
        press(self.title, key)

    def open_dialog(self, key=OPEN):
        self.press(key)
        return Dialog()

    def search_menus(self, label, title):
        """Runs the entry that GIMP's search finds for a label, and returns its dialog."""
        self.press("slash")
        window = find_window(self.title)
        search = wait_for(lambda: {xdotool("getactivewindow")} - {"", window}, "the search").pop()
        xdotool("type", "--delay", 100, label)

        def has_run():
            """Return is for the search alone: in the dialog it would mean OK."""
            time.sleep(1)
            return xdotool("getactivewindow") != search or xdotool("key", "Return")

        wait_for(has_run, f"the entry {label}")
        return Dialog(title)

    def layers(self):
        return self.gimp.layers(self.image)

    def wait_for_layers(self, count):
        wait_for(lambda: len(self.layers()) == count, f"{count} layers")
        return self.layers()

    def is_untouched(self):
        return self.layers() == [self.content] and not self.gimp.image_is_dirty(self.image)

    def close(self):
        if self.gimp.display_is_valid(self.display):
            self.gimp.display_delete(self.display)


def role_of(widget):
    """Newer libraries say “button”."""
    return widget.getRoleName().replace("push button", "button")


class Dialog:
    """Waits for the dialog to appear."""

    def __init__(self, title=TITLE):
        import pyatspi  # it connects to the bus as it is imported

        self.atspi, self.title = pyatspi, title
        xdotool("mousemove", 0, 0)
        focus_window(title)
        self.process = int(xdotool("getwindowpid", find_window(title)))
        self.application = wait_for(self._find_application, "the dialog's accessibility tree")
        self._found = {}

    def _find_application(self):
        for application in self.atspi.Registry.getDesktop(0):
            with contextlib.suppress(GLib.Error):  # the last dialog may be leaving
                if application is not None and application.get_process_id() == self.process:
                    return application
        return None

    def widgets(self, role=None, within=None):
        """Those that are not folded away or hidden."""

        def walk(parent):
            for child in parent:
                if child is not None and self.has_state(child, "visible"):
                    if role in (None, role_of(child)):
                        yield child
                    if role_of(child) not in ("button", "toggle button", "combo box"):
                        yield from walk(child)

        while True:
            with contextlib.suppress(GLib.Error, IndexError):  # one has gone meanwhile
                return list(walk(within or self.application))
            assert self.is_running(), "the plug-in has ended"

    def find(self, role, name):
        return wait_for(lambda: [w for w in self.widgets(role) if w.name == name], f"the {role} {name}")[0]

    def fixture(self, role, name):
        """A widget that lasts as long as the dialog, so that it is looked for only once."""
        if (role, name) not in self._found:
            self._found[role, name] = self.find(role, name)
        return self._found[role, name]

    def texts(self):
        return [label.name for label in self.widgets("label")]

    def wait_for_text(self, text):
        return wait_for(lambda: [whole for whole in self.texts() if text in whole], f"the words {text}")[0]

    def status(self):
        footer = self.fixture("button", "OK").parent.parent
        return self.widgets("label", footer)[0].name

    def wait_for_preview(self, seed, style=""):
        ending = f"{style}”, seed {seed}"
        wait_for(lambda: self.status().endswith(ending), f"the status {ending}")

    def tiles(self):
        return self.widgets("button", self.fixture("scroll pane", "Variations"))

    def wait_for_strip(self, *names):
        """The variations made so far, without those that are up next."""
        wait_for(lambda: tuple(t.name for t in self.tiles() if not t.name.startswith("Up next")) == names, names)

    def press(self, *keys):
        press(self.title, *keys)

    def number(self, name):
        """As it is written."""
        return self.fixture("spin button", name).queryText().getText(0, -1)

    def set(self, role, name, value):
        self.find(role, name).queryValue().currentValue = value

    def has_state(self, widget, state):
        return widget.getState().contains(getattr(self.atspi, f"STATE_{state.upper()}"))

    def box(self, widget):
        return widget.queryComponent().getExtents(self.atspi.DESKTOP_COORDS)

    def click(self, widget, across=0.5, down=0.5):
        x, y, width, height = self.box(widget)
        xdotool("mousemove", round(x + across * width), round(y + down * height), "click", 1)

    def activate(self, name):
        self.find("button", name).queryAction().doAction(0)

    def choose_style(self, name, mixed=False):
        self.press("alt+x" if mixed else "alt+l")
        self.activate(name)

    def choose_file(self, path, mixed=False):
        self.press("alt+x" if mixed else "alt+l")
        self.find("button", "Open file…")
        self.press("alt+f")
        press("Open a Style", "ctrl+l")
        chooser = self.find("file chooser", "Open a Style")
        [entry] = wait_for(lambda: [w for w in self.widgets("text") if self.has_state(w, "focused")], "the entry")
        entry.queryEditableText().setTextContents(str(path))
        [button] = [w for w in self.widgets("button", chooser) if w.name == "Open"]
        wait_for(lambda: self.has_state(button, "sensitive"), "the Open button")
        _, top, _, height = self.box(button)
        assert top + height <= int(xdotool("getdisplaygeometry").split()[1]), "the Open button is below the screen"
        self.click(button)
        wait_for(lambda: not find_window("Open a Style"), "the file chooser to close")

    def frame(self, size, widget=None):
        """Left, top, right and bottom of a picture of that size, as it fits the widget or else the preview."""
        x, y, room_x, room_y = self.box(widget or self.fixture("image", "Preview"))
        scale = min(room_x / size[0], room_y / size[1])
        left, top = x + (room_x - size[0] * scale) / 2, y + (room_y - size[1] * scale) / 2
        return left, top, left + size[0] * scale, top + size[1] * scale

    def drag(self, size, *shares, widget=None, button=1):
        """Through points of that picture, given as shares of its sides."""
        left, top, right, bottom = self.frame(size, widget)
        drag(*((left + x * (right - left), top + y * (bottom - top)) for x, y in shares), button=button)

    def point(self, size, across, down, widget=None):
        """Clicks a point of that picture."""
        left, top, right, bottom = self.frame(size, widget)
        xdotool("mousemove", round(left + across * (right - left)), round(top + down * (bottom - top)), "click", 1)

    def picture(self, size, widget=None):
        """What is on the screen in that frame, at that size."""
        xdotool("mousemove", 0, 0)  # or a tooltip may cover it
        return np.asarray(screenshot().resize(size, Image.BOX, self.frame(size, widget)), float)

    def wait_until_shown(self, pixels, widget=None):
        size = pixels.shape[1::-1]
        wait_for(lambda: difference(look(self.picture(size, widget)), look(pixels)) < 3, "the picture to match")

    def wait_until_idle(self, seconds=1):
        """Over that long, the plug-in's processor time stands still."""

        def is_idle():
            stat = Path(f"/proc/{self.process}/stat")
            before = stat.read_text().split()[13:15]
            time.sleep(seconds)
            return stat.read_text().split()[13:15] == before

        wait_for(is_idle, "the plug-in to rest")

    def is_running(self):
        return os.path.exists(f"/proc/{self.process}")

    def close(self, *keys):
        """Returns once the plug-in has finished."""
        if keys:
            self.press(*keys)
        wait_for(lambda: not self.is_running(), "the plug-in to finish")

    def kill(self):
        os.kill(self.process, signal.SIGKILL)
        self.close()
