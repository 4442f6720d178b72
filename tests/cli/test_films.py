"""Films from folders and animations. The engine's tests judge how they look."""

import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from command import FAULTS, MOTLEY, QUICK, files_here, motley, paint, pixels, recipe_in, same, succeed
from footage import AS_IT_IS, bytes_in, delays_of, frames_of, pan, save_animation, save_folder, two_shots
from spaces import ADOBE, SRGB, profile_in, save_tiff

FILM = ["frames", "style.png", "--steady", 1, *QUICK]


def inodes(folder):
    return {path.name: path.stat().st_ino for path in Path(folder).iterdir()}


def replaced_by(folder, *arguments):
    """Links keep the old files alive, so that no new one can get the number of an old one."""
    shutil.rmtree("links", ignore_errors=True)
    subprocess.run(["cp", "-al", folder, "links"], check=True)
    succeed(*arguments)
    return {name for name, _ in inodes(folder).items() - inodes("links").items()}


def test_a_film_is_the_same_in_one_run_in_ranges_and_resumed():
    save_folder(two_shots())
    succeed(*FILM, "-o", "whole/")
    assert [recipe_in(f"whole/f{number}.png")["frames"] for number in (8, 9, 10, 13)] == [[n, n] for n in (1, 2, 3, 6)]
    assert motley("--shots", "frames").stdout == "1-3\n4-6\n"
    succeed(*FILM, "--frames", "2-5", "-o", "parts/")
    assert len(bytes_in("parts")) == 4
    cut = Path("parts/f10.png")
    cut.write_bytes(cut.read_bytes()[:-100])
    assert replaced_by("parts", *FILM, "-o", "parts/", "--resume") == {"f8.png", "f10.png", "f13.png"}
    assert bytes_in("parts") == bytes_in("whole")


@pytest.mark.long
def test_resume_keeps_only_frames_of_the_same_film_keys_and_recipe():
    save_folder(pan())
    save_folder([pan("style.png")[0]], "keys")
    everything = {"f8.png", "f9.png", "f10.png"}
    succeed("frames", "style.png", *QUICK, "-o", "out/")
    resume = ["out", *FILM, "-o", "out/", "--resume"]
    assert replaced_by(*resume) == everything
    assert replaced_by(*resume) == set()
    assert replaced_by(*resume, "--seed", 2) == everything
    assert replaced_by(*resume, "--seed", 2, "--keys", "keys") == everything
    assert replaced_by(*resume, "--seed", 2, "--keys", "keys") == set()
    Path("keys/f8.png").rename("keys/f9.png")
    assert replaced_by(*resume, "--seed", 2, "--keys", "keys") == everything
    pan(count=4)[3].save("frames/f10.png")
    assert replaced_by(*resume, "--seed", 2, "--keys", "keys") == everything


@pytest.mark.long
def test_a_frame_is_painted_again_from_its_recipe():
    save_folder(pan())
    succeed(*FILM, "-o", "out/")
    succeed("--recipe", "out/f10.png", "-o", "again.png")
    assert Path("again.png").read_bytes() == Path("out/f10.png").read_bytes()
    assert not same(pixels("again.png"), paint("frames/f10.png"))


@pytest.mark.long
def test_each_seed_is_a_film():
    save_folder(pan())
    succeed(*FILM, "--count", 2, "-o", "both/")
    succeed(*FILM, "--seed", 2, "-o", "second/")
    assert same(pixels("both/f10-2.png"), pixels("second/f10.png"))
    assert not same(pixels("both/f10-1.png"), pixels("second/f10.png"))


@pytest.mark.long
def test_frames_keep_their_depth_and_profile_and_an_animation_gets_srgb():
    Path("frames").mkdir()
    for i, frame in enumerate(pan()):
        save_tiff(f"frames/{i}.tiff", SRGB.to(ADOBE, np.array(frame) / 255), np.uint16, ADOBE)
    succeed(*FILM, "-o", "out/{name}.tiff")
    assert pixels("out/2.tiff").dtype == np.uint16
    assert profile_in("out/2.tiff") == ADOBE.profile()
    succeed(*FILM, "-o", "out.webp")
    wanted = 255 * ADOBE.to(SRGB, pixels("out/0.tiff") / 65535)
    assert np.abs((frames_of("out.webp")[0][..., :3] - wanted).mean((0, 1))).max() < 1.5


@pytest.mark.parametrize(
    ("film", "key", "frame"),
    [("frames", "F9.tif", "f9.png"), pytest.param("in.webp", "take 7-002.png", "in-0002.png", marks=pytest.mark.long)],
)
def test_a_key_is_its_frame_and_needs_no_style(film, key, frame):
    save_folder(pan())
    save_animation(pan(), "in.webp")
    Path("keys").mkdir()
    painted = 255 - np.array(pan()[1])
    Image.fromarray(painted).save(f"keys/{key}")
    succeed(film, "--keys", "keys", "-o", "out/")
    assert np.abs(pixels(f"out/{frame}")[..., :3] - painted).mean() < 2
    first = min(Path("out").iterdir())
    succeed("--recipe", first, "-o", "again.png")
    assert same(pixels("again.png"), pixels(first))


def test_mistakes_are_named_and_nothing_is_written():
    save_folder(pan())
    save_folder([*pan(), *pan(size=(64, 64))], "mixed")
    save_folder(pan(count=1), "keys")
    save_folder(pan(count=1), "stray", first=7)
    save_folder(pan(count=1), "twice")
    shutil.copy("twice/f8.png", "twice/f8.jpg")
    save_animation(pan(), "in.gif")
    shutil.copy("in.gif", "mine.gif")
    Path("cut.gif").write_bytes(Path("in.gif").read_bytes()[:-100])
    before = files_here()
    for arguments, cause in [
        ("frames --keys stray -o out/", "“f7.png” matches no frame"),
        ("in.gif --keys stray -o out/", "from 1 to 3"),
        ("frames --keys twice -o out/", "stand for the same frame"),
        ("frames --keys keys -o keys/", "it is one of the inputs"),
        ("frames --keys keys --steady 0 -o out/", "are for a film"),
        ("photo.png --keys keys -o out.png", "are for a film"),
        ("mixed style.png --steady 1 -o out/", "f11.png"),
        ("frames style.png -o out.gif", "set steady to 1"),
        ("frames style.png --steady 1 -o frames/{name}.jpg", "take it for a content"),
        ("in.gif style.png -o out.png", "With a film, the output must"),
        ("in.gif style.png -o in.gif --overwrite 1", "it is one of the inputs"),
        ("in.gif style.png -o mine.gif", "Motley did not make"),
        ("in.gif style.png -o out.gif --frames 2-4", "There is no frame 4"),
        ("in.gif style.png -o out.gif --frames 3-2", "--frames takes"),
        ("in.gif style.png -o out.gif --frame-rate 12", "A frame rate is for a folder"),
        ("in.gif style.png -o out.gif --sheet", "not for films"),
        ("cut.gif style.png -o out.gif", "damaged or cut short"),
        ("photo.png in.gif -o out.png", "several frames"),
    ]:
        done = motley(*arguments.split(), *QUICK)
        assert done.returncode in (1, 2), arguments
        assert cause in done.stderr, arguments
        assert files_here() == before, arguments


@pytest.mark.parametrize(
    ("given", "made", "loop"),
    [
        ("gif", "webp", 0),
        ("webp", "gif", 0),
        *(pytest.param(kind, kind, loop, marks=pytest.mark.long) for kind in ("gif", "webp") for loop in (1, 3)),
        pytest.param("gif", "gif", None, marks=pytest.mark.long),
    ],
)
def test_an_animation_keeps_its_timing_loops_and_transparency(given, made, loop):
    frames = [frame.convert("RGBA") for frame in pan()]
    for i, frame in enumerate(frames):
        frame.paste((0, 0, 0, 0), (20 * i, 0, 20 * i + 20, 20))
    looping = {} if loop is None else {"loop": loop}
    save_animation(frames, f"in.{given}", duration=[40, 250, 1000], disposal=2, **looping)
    succeed(f"in.{given}", "style.png", *AS_IT_IS, "-o", out := f"out.{made}")
    assert delays_of(out) == [40, 250, 1000]
    assert Image.open(out).info.get("loop") == loop
    for painted, frame in zip(frames_of(out), frames_of(f"in.{given}"), strict=True):
        assert same(painted[..., 3], frame[..., 3])
        assert np.abs(painted - frame)[20:].mean() < 4
    assert recipe_in(out)["frames"] == [1, 3]
    assert not Path(f"{out}.frames").exists()


@pytest.mark.long
def test_an_animation_is_steady_unless_told_and_then_each_frame_is_a_still():
    paint(out="still.png")
    succeed(FAULTS / "four-frames.gif", "--recipe", "still.png", "-o", "out.gif")
    assert recipe_in("out.gif")["settings"]["steady"] == 1
    save_animation(pan(), "in.webp")
    succeed("in.webp", "style.png", *QUICK, "--steady", 0, "-o", "alone/")
    for number, frame in enumerate(pan(), 1):
        frame.save("frame.png")
        assert same(pixels(f"alone/in-000{number}.png")[..., :3], paint("frame.png"))
    succeed("--recipe", "alone/in-0003.png", "-o", "again.png")
    assert same(pixels("again.png"), pixels("alone/in-0003.png"))


@pytest.mark.long
@pytest.mark.parametrize(
    ("rate", "delays"), [([], [40, 40, 50, 40, 40, 40]), (["--frame-rate", 100], [20, 20, 20])], ids=["24", "100"]
)
def test_a_folder_gets_a_rate_that_a_gif_can_show(rate, delays):
    save_folder(pan(count=6))
    succeed(*FILM, *rate, "-o", "out.gif")
    assert delays_of("out.gif") == delays


@pytest.mark.parametrize("is_clear", [True, pytest.param(False, marks=pytest.mark.long)])
def test_a_gif_does_not_make_still_paint_shimmer(is_clear):
    frames = [pan(count=1)[0].convert("RGBA") for _ in range(4)]
    for i, frame in enumerate(frames):
        frame.paste(Image.open("style.png").crop((0, 60 * i, 96, 60 * i + 24)))
        frame.paste((0, 0, 0, 0 if is_clear else 255), (10 * i, 0, 10 * i + 10, 10))
    save_animation(frames, "in.webp", duration=50)
    succeed("in.webp", "style.png", *AS_IT_IS, "-o", "out.gif")
    first, *others = frames_of("out.gif")
    assert [same(frame[24:], first[24:]) for frame in others] == [True] * 3


@pytest.mark.long
def test_a_killed_film_resumes_to_the_same_file():
    save_folder(two_shots(20))
    succeed(*FILM, "-o", "whole.webp")
    with subprocess.Popen([MOTLEY, *map(str, FILM), "-o", "out.webp"]) as process:
        while process.poll() is None and not Path("out.webp.frames/f9.png").exists():
            time.sleep(0.001)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert not Path("out.webp").exists()
    succeed(*FILM, "-o", "out.webp", "--resume")
    assert Path("out.webp").read_bytes() == Path("whole.webp").read_bytes()
    inode = Path("out.webp").stat().st_ino
    succeed(*FILM, "-o", "out.webp", "--resume")
    assert Path("out.webp").stat().st_ino == inode
    succeed(*FILM, "-o", "out.webp", "--resume", "--frame-rate", 10)
    assert set(delays_of("out.webp")) == {100}
