#!/usr/bin/env python3
"""Writes a header whose BUILD_DIGEST changes with the core's sources and with how they are compiled.

usage: digest-build.py CORE HEADER DEPFILE OPTION...
"""

import hashlib
import sys
from pathlib import Path


def main() -> None:
    core, header, depfile = (Path(argument).resolve() for argument in sys.argv[1:4])
    files = sorted(path for path in core.rglob("*") if path.suffix in (".c", ".h", ".inc", ".def", ".build"))
    digest = hashlib.sha256(repr(sys.argv[4:]).encode())
    for path in files:
        digest.update(path.read_bytes())
    header.write_text(f'#define BUILD_DIGEST "{digest.hexdigest()}"\n', "utf-8")
    watched = " ".join(str(path).replace(" ", "\\ ") for path in files)
    depfile.write_text(f"{sys.argv[2]}: {watched}\n", "utf-8")


if __name__ == "__main__":
    main()
