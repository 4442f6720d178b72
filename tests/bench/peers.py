"""Times the peers, as lines of NAME, SECONDS and ERROR between tabs.

usage: peers.py WEIGHTS FOLDER [ONLY-AVX2.so]     (the folder has what `stages` wrote)
"""

import ctypes
import logging
import os
import sys
from pathlib import Path


def main() -> None:
    weights, folder = map(Path, sys.argv[1:3])
    # The peers look at the processor as they are loaded.
    is_held = len(sys.argv) > 3 and ctypes.CDLL(sys.argv[3]).see_only_avx2() == 0
    import onnx_peers
    import torch_peers

    logging.disable(logging.WARNING)
    rows = [
        ("held to avx2", float(is_held), 0.0),
        *onnx_peers.measure(weights, folder, len(os.sched_getaffinity(0))),
        ("torch", torch_peers.network_seconds(weights), 0),
        ("vgg19", torch_peers.vgg19_seconds(), 0),
        ("match", torch_peers.match_seconds(), 0),
    ]
    for row in rows:
        print(*row, sep="\t")


if __name__ == "__main__":
    main()
