"""The command's --doctor, with GIMP where its installer puts it, which is not on the search path."""

import subprocess

from remote import PLUG_IN, make_profile
from wine import COMMAND, windows_path


def doctor(environment):
    done = subprocess.run(["wine", COMMAND, "--doctor"], capture_output=True, text=True, env=environment, timeout=600)
    return done.returncode, done.stdout


def test_it_tells_a_folder_that_extract_all_has_wrapped_from_a_sound_one(tmp_path):
    environment = make_profile(tmp_path)
    folder = tmp_path / "profile/plug-ins" / PLUG_IN.stem
    wrapper = folder.with_name("motley-0.1.0-windows")
    wrapper.mkdir()
    folder.rename(wrapper / folder.name)
    status, said = doctor(environment)
    assert status == 1 and f"Its folder must be {windows_path(folder)}." in said, said

    (wrapper / folder.name).rename(folder)
    status, said = doctor(environment)
    assert status == 0 and "GIMP loads it" in said and "does not" not in said, said
