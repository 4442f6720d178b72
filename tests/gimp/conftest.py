import re

import pytest
from PIL import Image

from pixels import REPOSITORY
from remote import Gimp, make_profile


def small_example(folder, name, size):
    path = folder / f"{name}.png"
    with Image.open(REPOSITORY / "data" / "examples" / f"{name}.jpg") as picture:
        Image.frombytes("RGB", size, picture.resize(size).tobytes()).save(path)  # without the metadata
    return path


@pytest.fixture(scope="session")
def photograph(tmp_path_factory):
    return small_example(tmp_path_factory.mktemp("pictures"), "astronaut", (200, 168))


@pytest.fixture(scope="session")
def painting(tmp_path_factory):
    return small_example(tmp_path_factory.mktemp("pictures"), "cafe-terrace", (160, 200))


@pytest.fixture(scope="session")
def batch_home(tmp_path_factory):
    """A user's folder, and an environment with no display."""
    home = tmp_path_factory.mktemp("home")
    return home, make_profile(home)


@pytest.fixture(scope="session")
def batch_gimp(batch_home):
    with Gimp.start(*batch_home, "--no-interface") as gimp:
        yield gimp


@pytest.fixture
def gimp(batch_gimp):
    """One GIMP serves every test, with no image open at the start of each."""
    batch_gimp.call("forget-motley-settings")
    said = batch_gimp.listen()
    yield batch_gimp
    for image in batch_gimp.image_list()[1]:
        batch_gimp.image_delete(image)
    log = said()
    assert not re.search("CRITICAL|WARNING|leaked|Sanitizer|fatal", log), log
