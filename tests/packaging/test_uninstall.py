"""./bootstrap uninstall, in a home folder of its own."""

import os
import shutil
import subprocess


def test_the_copy_that_a_newer_gimp_made_goes_too(root, tmp_path):
    profiles, listing = tmp_path / ".config/GIMP", tmp_path / ".local/share/motley/installed-files"
    installed = [profiles / "3.0/plug-ins/motley-gimp3/motley-gimp3", profiles / "3.0/scripts/motley-batch.scm"]
    for path in (*installed, profiles / "3.0/scripts/mine.scm", listing):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    listing.write_text("".join(f"{path}\n" for path in (installed[0].parent, *installed)))
    shutil.copytree(profiles / "3.0", profiles / "3.2")
    dropped = shutil.copytree(profiles / "3.0", profiles / "3.4")  # a folder that the user put there has weights
    (dropped / "plug-ins/motley-gimp3/motley.safetensors").touch()
    theirs = {*dropped.rglob("*")}

    subprocess.run([root / "bootstrap", "uninstall"], env={"HOME": tmp_path, "PATH": os.environ["PATH"]}, check=True)
    assert not [*profiles.glob("3.[02]/*/motley*")]
    assert len([*profiles.glob("*/scripts/mine.scm")]) == 3 and {*dropped.rglob("*")} == theirs
