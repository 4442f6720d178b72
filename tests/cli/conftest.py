import pytest
from PIL import Image

from command import PAINTING, PHOTO


@pytest.fixture(scope="session")
def small_pictures():
    return Image.open(PHOTO).resize((240, 160)), Image.open(PAINTING).resize((200, 250))


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, tmp_path_factory, monkeypatch, small_pictures):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    small_pictures[0].save("photo.png", compress_level=1)
    small_pictures[1].save("style.png", compress_level=1)
