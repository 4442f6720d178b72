"""Video in and out, through ffmpeg."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from command import MOTLEY, QUICK, ROOT, files_here, motley, pixels, recipe_in, same, succeed
from footage import AS_IT_IS, bytes_in, delays_of, pan, save_animation, save_folder, two_shots

pytestmark = pytest.mark.long

SAMPLES = Path("/usr/lib/python3/dist-packages/imageio/resources/images")
TONE = "-f lavfi -i sine=440:duration=0.6"


def ffmpeg(arguments):
    return subprocess.run(["ffmpeg", "-v", "error", "-y", *arguments.split()], check=True, stdout=-1).stdout


def make_video(name="in.mp4", options="-pix_fmt yuv420p", frames=None):
    save_folder(frames or two_shots(), "source", first=1)
    ffmpeg(f"-framerate 10 -i source/f%d.png {options} {name}")
    shutil.rmtree("source")


def probe(path, streams, entries):
    command = ["ffprobe", "-v", "warning", "-select_streams", streams, "-show_entries", entries, "-of", "json", path]
    done = subprocess.run(command, check=True, capture_output=True, text=True)
    assert done.stderr == ""
    return json.loads(done.stdout)


def stream(path, kind="v"):
    return probe(path, kind, "stream")["streams"][0]


def times(path):
    frames = probe(path, "v", "frame=best_effort_timestamp_time")["frames"]
    return [float(frame["best_effort_timestamp_time"]) for frame in frames]


def decoded(path):
    facts = stream(path)
    samples = ffmpeg(
        f"-i {path} -fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 -"
    )
    return np.frombuffer(samples, np.uint8).reshape(-1, facts["height"], facts["width"], 3).astype(int)


def copy(source, out, *options):
    succeed("-o", out, *AS_IT_IS, *options, "--", source, "style.png")


def loud_span(path):
    """From when to when there is sound, counted from the first frame."""
    samples = np.frombuffer(
        ffmpeg(f"-copyts -i {path} -af aresample=8000:async=1:min_hard_comp=0.001:first_pts=0 -ac 1 -f s16le -"), "<i2"
    )
    return np.flatnonzero(np.abs(samples) > 1000)[[0, -1]] / 8000 - times(path)[0]


@pytest.mark.parametrize("extension", ["mp4", "mov", "mkv", "webm"])
def test_a_video_keeps_uneven_timing_and_its_sound_in_step(extension):
    uneven = "-vf settb=1/1000,setpts=200+N*N*20 -fps_mode passthrough -enc_time_base:v 1/1000"
    make_video("in.mkv", f"{TONE} -af adelay=300 -c:a pcm_s16le {uneven} -metadata location=+48.8+2.3/")
    copy("in.mkv", out := f"out.{extension}")
    assert np.diff(times(out)) == pytest.approx(np.diff(times("in.mkv")), abs=0.0011)
    assert loud_span(out) == pytest.approx(loud_span("in.mkv"), abs=0.025)
    assert np.abs(decoded(out) - decoded("in.mkv")).mean() < 5
    assert "48.8" not in str(probe(out, "v", "format_tags"))
    assert recipe_in(out)["content"]["name"] == "in.mkv"
    inode = Path(out).stat().st_ino
    copy("in.mkv", out, "--resume")
    assert Path(out).stat().st_ino == inode
    copy("in.mkv", out)
    ffmpeg(f"-i {out} -c copy edited.{extension}")
    assert "Motley did not make" in motley("in.mkv", "style.png", "-o", f"edited.{extension}").stderr


def test_a_real_video_keeps_its_rate_length_and_sound():
    shutil.copy(SAMPLES / "realshort.mp4", "in.mp4")
    succeed("in.mp4", "style.png", *QUICK, "-o", "out.mp4")
    for key in ("nb_frames", "avg_frame_rate", "duration", "width", "height"):
        assert stream("out.mp4")[key] == stream("in.mp4")[key]
    assert ffmpeg("-i out.mp4 -vn -c copy -f adts -") == ffmpeg("-i in.mp4 -vn -c copy -f adts -")


def test_a_range_is_an_excerpt_with_its_sound():
    make_video("in.mov", f"{TONE} -af adelay=300 -c:a pcm_s16le")
    copy("in.mov", "out.mp4", "--frames", "3-5")
    assert times("out.mp4") == pytest.approx([0, 0.1, 0.2])
    assert loud_span("out.mp4") == pytest.approx([0.1, 0.3], abs=0.025)


def test_a_video_that_was_trimmed_between_key_frames_starts_where_it_is_shown_to():
    ffmpeg(f"-ss 0.5 -i {SAMPLES}/realshort.mp4 -t 0.3 -c copy in.mp4")
    copy("in.mp4", "out.mp4")
    assert times("out.mp4") == pytest.approx(times("in.mp4"), abs=0.0011)
    assert np.abs(decoded("out.mp4") - decoded("in.mp4")).mean() < 3


@pytest.mark.parametrize("extension", ["avi", "ts", "mpg", "ogv"])
def test_other_containers_lose_no_frame(extension):
    make_video(f"in.{extension}", "-vf settb=1/25,setpts=N -r 25 -bf 2 -q:v 5")
    copy(f"in.{extension}", "out.mp4")
    assert times("out.mp4") == pytest.approx(np.arange(6) / 25)


def test_a_turned_video_comes_upright_with_its_pixel_aspect():
    make_video("flat.mp4", "-vf setsar=4/3")
    modern = b"display_rotation" in ffmpeg("-h full")
    ffmpeg(
        "-display_rotation 90 -i flat.mp4 -c copy in.mp4"
        if modern
        else "-i flat.mp4 -c copy -metadata:s:v rotate=90 in.mp4"
    )
    copy("in.mp4", "out.mp4")
    assert stream("out.mp4")["sample_aspect_ratio"] == "3:4"
    assert np.abs(decoded("out.mp4") - np.rot90(decoded("flat.mp4"), axes=(1, 2))).mean() < 5


@pytest.mark.parametrize(
    ("size", "encoding"),
    [
        ((64, 48), "-vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p"),
        ((64, 48), "-pix_fmt yuv420p"),
        ((64, 48), "-pix_fmt yuvj420p"),
        ((63, 47), "-vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv444p10le"),
        ((1280, 48), "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p"),
    ],
    ids=["709", "601", "full-range", "odd-and-deep", "large-and-untagged"],
)
def test_colours_are_right_both_ways(size, encoding):
    colours = [(220, 30, 40), (20, 200, 60), (10, 10, 10), (245, 245, 245)]
    make_video("in.mp4", f"{encoding} -qp 0", [Image.new("RGB", size, colour) for colour in colours])
    copy("in.mp4", "out/")
    copy("in.mp4", "out.mp4")
    assert stream("out.mp4")["color_space"] == "bt709"
    for i, colour in enumerate(colours):
        for frame in (pixels(f"out/in-000{i + 1}.png"), decoded("out.mp4")[i]):
            assert frame.shape == (size[1], size[0], 3)
            assert np.abs(frame - colour).max() <= 4


def test_any_film_becomes_any_other():
    frames = [frame.convert("RGBA") for frame in pan()]
    frames[0].paste((0, 0, 0, 0), (0, 0, 32, 32))
    save_animation(frames, "in.webp", duration=[40, 250, 1000])
    for out in ("out.mp4", "out.webm"):
        copy("in.webp", out)
        assert times(out) == pytest.approx([0, 0.04, 0.29])
        assert float(probe(out, "v", "format")["format"]["duration"]) == pytest.approx(1.29)
        assert decoded(out)[0, :24, :24].min() > 245
    make_video()
    copy("in.mp4", "out.gif")
    copy("in.mp4", "out.mkv", "--frames", "2-3")
    succeed("--recipe", "out.mkv", "-o", "again.mkv")
    assert same(decoded("again.mkv"), decoded("out.mkv"))
    assert delays_of("out.gif") == [100] * 6
    save_folder(pan())
    succeed("frames", "style.png", "--steady", 1, *QUICK, "-o", "{name}.mp4")
    assert stream("frames.mp4")["avg_frame_rate"] == "24/1"
    copy(SAMPLES / "newtonscradle.gif", "cradle.gif")
    assert sum(delays_of("cradle.gif")) >= sum(delays_of(SAMPLES / "newtonscradle.gif"))


@pytest.mark.parametrize("name", ["-i", "pipe:0", 'it\'s "a" $(b);c', "100%d", "two\nlines", "[0]{seed}"])
def test_names_stay_text(name):
    make_video("in.mp4", TONE, pan())
    Path("in.mp4").rename(f"{name}.mp4")
    out = name.replace("{seed}", "") + ".mkv"
    copy(f"{name}.mp4", out)
    assert {path.name for path in files_here()} == {"photo.png", "style.png", f"{name}.mp4", out}
    Path(out).rename("out.mkv")
    assert (len(times("out.mkv")), stream("out.mkv", "a")["codec_name"]) == (3, "aac")


def test_a_video_that_would_come_out_wrong_is_refused():
    make_video("in.mp4", "-movflags +faststart")
    ffmpeg("-i in.mp4 -c copy in.mkv -color_trc smpte2084 hdr.mp4")
    ffmpeg(f"{TONE} sound.mp4")
    ffmpeg("-f lavfi -i color=size=8192x4608 -frames:v 1 -c:v mjpeg huge.avi")
    for extension in ("mp4", "mkv"):
        Path(f"cut.{extension}").write_bytes(Path(f"in.{extension}").read_bytes()[:-300])
    Path("playlist.mp4").write_text("ffconcat version 1.0\nfile in.mp4\n")
    before = files_here()
    for name, cause in [
        ("hdr.mp4", "HDR"),
        ("sound.mp4", "no frames"),
        ("huge.avi", "more than 36 megapixels"),
        ("cut.mp4", "ffmpeg has failed"),
        ("cut.mkv", "cut short"),
        ("playlist.mp4", "whitelist"),
        ("gone.mp4", "No such file"),
    ]:
        done = motley(name, "style.png", "-o", "out.mp4", *QUICK)
        assert done.returncode == 1, name
        assert f"Cannot read “{name}”" in done.stderr
        assert cause in done.stderr
        assert files_here() == before


def test_a_missing_ffmpeg_is_named_before_any_painting():
    make_video()
    save_animation(pan(), "in.gif")
    before = files_here()
    for film, out in (("in.mp4", "out/"), ("in.gif", "out.mp4")):
        done = motley(film, "style.png", "-o", out, env={**os.environ, "PATH": str(Path.cwd())})
        assert done.returncode == 1
        assert "Install the package ffmpeg" in done.stderr
        assert files_here() == before


def test_a_failed_encoding_leaves_only_whole_frames_to_resume_from():
    make_video()
    Path("bin").mkdir()
    Path("bin/ffmpeg").write_text(
        "#!/bin/sh\nfor last; do :; done\n"
        'case $last in file:*) echo half >"${last#file:}"; echo Disk full >&2; exit 1;; esac\n'
        f'exec {shutil.which("ffmpeg")} "$@"\n'
    )
    Path("bin/ffmpeg").chmod(0o755)
    film = ["in.mp4", "style.png", *QUICK]
    done = motley(*film, "-o", "out.mp4", env={**os.environ, "PATH": f"{Path.cwd()}/bin:{os.environ['PATH']}"})
    assert done.returncode == 1
    assert "Cannot write “out.mp4”: ffmpeg has failed, and says: Disk full" in done.stderr
    assert not Path("out.mp4").exists()
    succeed(*film, "-o", "frames/")
    assert bytes_in("out.mp4.frames") == bytes_in("frames")
    succeed(*film, "-o", "out.mp4", "--resume")
    succeed(*film, "-o", "whole.mp4")
    assert same(decoded("out.mp4"), decoded("whole.mp4"))
    assert not Path("out.mp4.frames").exists()


def test_the_manual_paints_videos_and_shares_one_by_shots(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(MOTLEY).parent}:{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(Path.cwd()))
    make_video("clip.mp4", f"{TONE} -pix_fmt yuv420p", two_shots(24))
    Image.open("style.png").save("painting.jpg")
    examples = re.findall(
        r"```sh\n(motley [^\n]*clip\.mp4.*?)```", (ROOT / "docs/command-line.md").read_text(), re.DOTALL
    )
    assert len(examples) == 2
    for example in examples:
        done = subprocess.run(["bash", "-ec", example], capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, ""), example
    assert Path("shared.mp4").read_bytes() == Path("painted.mp4").read_bytes()
    subprocess.run(["bash", "-ec", examples[1].split("&&")[0]], check=True)
    assert bytes_in("shared.mp4.frames") == bytes_in("painted")


@pytest.mark.parametrize("kind", ["mp4", "gif", "webp"])
def test_memory_does_not_grow_with_the_length(kind):
    peaks = []
    for count in (60, 300):
        frames = [Image.open("photo.png").resize((320, 240)) for _ in range(count)]
        for i, frame in enumerate(frames):
            frame.paste("white", (i, 0, i + 8, 8))
        if kind == "mp4":
            make_video(frames=frames)
        else:
            save_animation(frames, f"in.{kind}", duration=40, method=0)
        command = ["time", "-f", "%M", MOTLEY, f"in.{kind}", "style.png", *QUICK, "-o", f"out.{kind}"]
        peaks.append(1024 * int(subprocess.run(command, check=True, capture_output=True).stderr))
    assert peaks[1] - peaks[0] < 240 * 320 * 240 * 3 / 2  # half of what the further frames take as bytes
