"""The plug-in as a folder that a user drops into GIMP's plug-ins folder."""

import shutil

import pytest

from pixels import QUICK, assert_same, command_line
from remote import PLUG_IN, Gimp, GimpError, make_profile, options

pytestmark = pytest.mark.long


def test_it_finds_its_weights_and_styles_beside_itself(photograph, tmp_path):
    home = tmp_path / "an artist's (家) home"
    environment = make_profile(home)
    folder = home / "profile" / "plug-ins" / PLUG_IN.name
    (folder / PLUG_IN.name).unlink()
    for name in (PLUG_IN.name, "motley.safetensors", "motley-vision.safetensors"):
        shutil.copy(PLUG_IN.with_name(name), folder)
    (folder / "styles").mkdir()
    shutil.copy(PLUG_IN.parent / "styles" / "night-cafe.jpg", folder / "styles" / "harvest.jpg")

    with Gimp.start(home, environment, "--no-interface") as gimp:
        _, content = gimp.open(photograph)
        [layer] = gimp.motley(content, "harvest", options=options(**QUICK))
        assert_same(gimp.pixels(layer), command_line(photograph, "night-cafe", **QUICK))

        (folder / "motley.safetensors").write_text("these weights, and no others, are the ones in use")
        with pytest.raises(GimpError, match=r"motley\.safetensors"):
            gimp.motley(content, "harvest")
