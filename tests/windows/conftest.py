import pytest
from PIL import Image

from pixels import REPOSITORY


@pytest.fixture
def photograph(tmp_path):
    path = tmp_path / "a b.png"
    Image.open(REPOSITORY / "data/examples/astronaut.jpg").convert("RGB").save(path, icc_profile=None)
    return path
