#!/usr/bin/python3
"""Paths as Windows sees them under wine. As a program, this is the command from its zip, given such paths."""

import os
import re
import subprocess
import sys
from pathlib import Path, PureWindowsPath

DRIVE_C = Path(os.environ.get("WINEPREFIX", "/windows/wine"), "drive_c")
HOME = DRIVE_C / "users" / "Zoë 画"
COMMAND = HOME / "motley" / "motley.exe"
GIMP_FOLDER = DRIVE_C / "Program Files/GIMP 3/bin"
FOLDERS = ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"]


def windows_path(path):
    inside = Path(path).is_relative_to(DRIVE_C)
    whole = PureWindowsPath("C:/", Path(path).relative_to(DRIVE_C)) if inside else PureWindowsPath("Z:", path)
    return str(whole) + ("\\" if str(path).endswith("/") else "")


def windows_word(word):
    """A whole path, alone or as an option's value, is changed. Any other word stays."""
    return re.sub(r"(?s)^([-\w]+=)?(/.*)", lambda found: (found[1] or "") + windows_path(found[2]), str(word))


def windows_variables(variables):
    return {name: windows_word(value) if name in FOLDERS else value for name, value in variables.items()}


def gimp_variables(home):
    """Script-Fu reads GIMP's constants from Debian's files for Linux."""
    folders = {"XDG_CONFIG_HOME": ".config", "XDG_STATE_HOME": ".local/state", "XDG_CACHE_HOME": ".cache"}
    return (
        {name: value for name, value in os.environ.items() if re.match("WINE|XDG_RUNTIME_DIR|DISPLAY|XAUTHORITY", name)}
        | {name: windows_path(home / folder) for name, folder in folders.items()}
        | {"GI_TYPELIB_PATH": windows_path("/usr/lib/x86_64-linux-gnu/girepository-1.0")}
        | {"FONTCONFIG_PATH": windows_path(GIMP_FOLDER.with_name("etc") / "fonts")}
        | {"LANG": "C.UTF-8"}  # without it and a console, GLib aborts on wine's answer
    )


def click(x, y, pause=0.5):
    subprocess.run(["xdotool", *f"mousemove {x} {y} sleep 0.2 click 1 sleep {pause}".split()], check=True)


if __name__ == "__main__":
    os.execvpe("wine", ["wine", COMMAND, *map(windows_word, sys.argv[1:])], windows_variables(os.environ))
