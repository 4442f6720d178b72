import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def build():
    folder = Path(os.environ["MOTLEY_BUILD"])
    subprocess.run(["ninja", "--quiet", "-C", folder], check=True)
    return folder


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]
