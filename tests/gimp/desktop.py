"""A private X screen, and Motley's dialog on it as a screen reader and a keyboard reach it."""

import contextlib
import io
import os
import subprocess

import numpy as np
from PIL import Image

from remote import running, wait_for

SCREEN = 1366, 768
TITLE = "Motley Style Transfer"


@contextlib.contextmanager
def start_desktop(environment):
    """Yields the environment of programs that are to appear on it. Only once in a process, for pyatspi's sake."""
    with contextlib.ExitStack() as stack:

        def start(*command):
            options = {"env": environment, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
            return stack.enter_context(running(command, **options)).stdout

        screen = start("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "{}x{}x24".format(*SCREEN))
        environment = environment | {"DISPLAY": ":" + screen.readline().strip(), "XDG_RUNTIME_DIR": environment["HOME"]}
        bus = start("dbus-daemon", "--session", "--nofork", "--print-address")
        environment["DBUS_SESSION_BUS_ADDRESS"] = bus.readline().strip()
        os.environ.pop("AT_SPI_BUS_ADDRESS", None)
        os.environ.update({name: environment[name] for name in ("DISPLAY", "DBUS_SESSION_BUS_ADDRESS")})

        start("openbox")
        wait_for(lambda: xdotool("get_num_desktops"), "the window manager")
        yield environment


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


def screenshot():
    png = subprocess.run(["import", "-window", "root", "png24:-"], capture_output=True, check=True).stdout
    return Image.open(io.BytesIO(png))


class Dialog:
    """Waits for the dialog to appear."""

    def __init__(self):
        import pyatspi  # it connects to the bus as it is imported

        self.atspi = pyatspi
        focus_window(TITLE)
        self.process = int(xdotool("getwindowpid", find_window(TITLE)))
        self.application = wait_for(self._find_application, "the dialog's accessibility tree")

    def _find_application(self):
        from gi.repository import GLib

        for application in self.atspi.Registry.getDesktop(0):
            with contextlib.suppress(GLib.Error):  # the last dialog may be leaving
                if application is not None and application.get_process_id() == self.process:
                    return application
        return None

    def widgets(self, role=None):
        """Those that are not folded away or hidden."""

        def walk(parent):
            for child in parent:
                if child is not None and child.getState().contains(self.atspi.STATE_VISIBLE):
                    yield child
                    yield from walk(child)

        return [widget for widget in walk(self.application) if role in (None, widget.getRoleName())]

    def find(self, role, name):
        return wait_for(lambda: [w for w in self.widgets(role) if w.name == name], f"the {role} {name}")[0]

    def wait_for_text(self, text):
        return wait_for(lambda: [w.name for w in self.widgets("label") if text in w.name], f"the words {text}")[0]

    def wait_for_preview(self, seed):
        wait_for(lambda: any(w.name.endswith(f", seed {seed}") for w in self.widgets("label")), f"seed {seed}")

    def press(self, *keys):
        press(TITLE, *keys)

    def number(self, name):
        """As it is written."""
        return self.find("spin button", name).queryText().getText(0, -1)

    def set(self, role, name, value):
        self.find(role, name).queryValue().currentValue = value

    def has_state(self, role, name, state):
        return self.find(role, name).getState().contains(getattr(self.atspi, f"STATE_{state.upper()}"))

    def can_accept(self):
        return self.has_state("push button", "OK", "sensitive")

    def box(self, widget):
        return widget.queryComponent().getExtents(self.atspi.DESKTOP_COORDS)

    def click(self, widget):
        x, y, width, height = self.box(widget)
        xdotool("mousemove", x + width // 2, y + height // 2, "click", 1)

    def choose_layer(self, name):
        self.press("alt+s")
        row = self.find("list item", name)

        def focused():
            return row.queryComponent().grabFocus() and row.getState().contains(self.atspi.STATE_FOCUSED)

        wait_for(focused, f"the focus on {name}")
        self.press("Return")

    def choose_file(self, path):
        self.press("alt+f")
        press("Open a Style", "ctrl+l")
        chooser = self.find("file chooser", "Open a Style")
        [entry] = wait_for(
            lambda: [w for w in self.widgets("text") if w.getState().contains(self.atspi.STATE_FOCUSED)], "the entry"
        )
        entry.queryEditableText().setTextContents(str(path))
        [button] = [w for w in self.atspi.findAllDescendants(chooser, lambda w: w.name == "Open")]
        wait_for(lambda: button.getState().contains(self.atspi.STATE_SENSITIVE), "the Open button")
        self.click(button)
        wait_for(lambda: not find_window("Open a Style"), "the file chooser to close")

    def preview(self, like):
        """What is on the screen, at the size of the pixels it is like."""
        height, width = like.shape[:2]
        x, y, room_x, room_y = self.box(self.find("image", "Preview"))
        scale = min(room_x / width, room_y / height)
        left, top = x + (room_x - width * scale) / 2, y + (room_y - height * scale) / 2
        frame = (left, top, left + width * scale, top + height * scale)
        return np.asarray(screenshot().resize((width, height), Image.BOX, frame), float)

    def close(self, key):
        """Returns once the plug-in has finished."""
        self.press(key)
        wait_for(lambda: not os.path.exists(f"/proc/{self.process}"), "the plug-in to finish")
