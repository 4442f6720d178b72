"""The plug-in's process during a long render: its threads, and what is left when it is killed."""

import os
import re
import signal

import pytest

from remote import Gimp, GimpError, options
from watch import files_under, find_plug_in, processor_times, work_for


def but_for_cached_styles(files):
    """A style is cached as soon as it is studied. A half-written entry has another name, and is not left out."""
    entry = re.compile(r"/motley/styles/[0-9a-f]{64}$")
    return {path: date for path, date in files.items() if not entry.search(str(path))}


def start_long_render(gimp, content, style, **settings):
    """Returns the plug-in's process, once it is at work."""
    gimp.start_motley(content, style, count=1000, options=options(**settings))
    process = find_plug_in(gimp)
    work_for(process, 1)
    return process


def kill(gimp, process):
    os.kill(process, signal.SIGKILL)
    with pytest.raises(GimpError):
        gimp.receive()


def test_a_kill_leaves_the_image_and_the_disk_as_they_were(batch_gimp, photograph, painting, tmp_path):
    gimp = batch_gimp
    image, content = gimp.open(photograph)
    gimp.image_clean_all(image)
    pixels = gimp.pixels(content)
    folders = gimp.home, tmp_path, photograph.parent, painting.parent
    files = but_for_cached_styles(files_under(*folders))
    said = gimp.listen()
    kill(gimp, start_long_render(gimp, content, painting, heat_map=tmp_path / "heat.png"))

    assert but_for_cached_styles(files_under(*folders)) == files
    assert (gimp.image_list()[1], gimp.layers(image)) == ([image], [content])
    assert (gimp.pixels(content) == pixels).all()
    assert not gimp.image_is_dirty(image) and "inconsistent" not in said()
    assert len(gimp.motley(content, painting)) == 1
    gimp.image_delete(image)


@pytest.mark.parametrize("processors", [1, 3])
def test_it_follows_gimps_processor_setting(batch_gimp, batch_home, photograph, painting, tmp_path, processors):
    (tmp_path / "gimprc").write_text(f"(num-processors {processors})\n")
    with Gimp.start(tmp_path, batch_home[1], "--no-interface", f"--gimprc={tmp_path / 'gimprc'}") as gimp:
        process = start_long_render(gimp, gimp.open(photograph)[1], painting)
        before, after = processor_times(process), work_for(process, 2)
        kill(gimp, process)
    assert sum(seconds - before.get(thread, 0) > 0.03 for thread, seconds in after.items()) == processors
