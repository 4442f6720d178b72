#!/usr/bin/env python3
"""Fails if a folder of the core includes a header of a later one.

usage: check-layers.py CORE STAMP DEPFILE LAYER...
"""

import re
import sys
from pathlib import Path


def main() -> None:
    core, stamp, depfile = (Path(argument).resolve() for argument in sys.argv[1:4])
    layers = [core / name for name in sys.argv[4:]]
    files = sorted(path for path in core.glob("*/**/*") if path.suffix in (".c", ".h", ".inc"))
    faults = []
    for path in files:
        layer = core / path.relative_to(core).parts[0]
        allowed = [core, *layers[: layers.index(layer) + 1]] if layer in layers else []
        for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', path.read_text("utf-8"), re.MULTILINE):
            found = [header.resolve() for header in (path.parent / name, core / name) if header.is_file()]
            if found and found[0].parent not in allowed:
                faults.append(f"{path}: includes {name}, which is not in this layer or an earlier one")
    if faults:
        sys.exit("\n".join(faults))
    stamp.touch()
    watched = " ".join(str(path).replace(" ", "\\ ") for path in (*layers, *files))
    depfile.write_text(f"{sys.argv[2]}: {watched}\n", "utf-8")


if __name__ == "__main__":
    main()
