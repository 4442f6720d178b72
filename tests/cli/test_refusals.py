"""Files that a decoder would read wrongly or in part, and sound files that look like them."""

import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
import tifffile
from PIL import Image

from command import FAULTS, PAINTING, QUICK, motley, paint, pixels, same, vips

DAMAGED, SEVERAL, LAYOUT = "it is damaged or cut short.", "several frames or pages", "TIFF files of this layout"


def assert_refused(content, cause):
    done = motley(content, "style.png", "-o", "refused.png", *QUICK)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert f"Cannot read “{content}”: " in done.stderr
    assert cause in done.stderr
    assert not Path("refused.png").exists()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("cut.jpg", DAMAGED),
        ("holed.jpg", DAMAGED),
        ("two-frames.avif", SEVERAL),
        ("two-pictures.heic", SEVERAL),
        ("two-frames.jxl", SEVERAL),
        ("raw-with-thumbnail.dng", "raw file"),
        ("two-sizes.ico", "icon with several sizes"),
        ("planar-grey-alpha.tif", LAYOUT),
        ("tiled-planar.tif", LAYOUT),
    ],
)
def test_a_file_that_would_be_misread_is_refused(name, cause):
    assert_refused(FAULTS / name, cause)


@pytest.mark.parametrize("extension", ["png", "tif", "pdf"])
def test_several_frames_or_pages_are_refused(extension):
    photo = Image.open("photo.png")
    photo.save(f"film.{extension}", save_all=True, append_images=[photo.rotate(180)])
    assert_refused(f"film.{extension}", SEVERAL)


@pytest.mark.parametrize("extension", ["gif", "webp", "png", "ico"])
def test_a_single_frame_is_painted(extension):
    Image.open("photo.png").resize((48, 48)).save(name := f"still.{extension}", sizes=[(48, 48)], lossless=True)
    assert same(paint(name, "style.png", "--strength", 0)[..., :3], Image.open(name).convert("RGB"))


@pytest.mark.parametrize("flag", [0, 1], ids=["unflagged", "flagged"])
def test_a_thumbnail_in_a_tiff_is_no_page(flag):
    photo = pixels("photo.png").astype(np.uint8)
    with tifffile.TiffWriter("in.tif") as file:
        file.write(photo)
        file.write(photo[::3, ::3], subfiletype=flag)
    assert same(paint("in.tif", "style.png", "--strength", 0), photo)


def test_planes_of_rgb_are_painted():
    photo = pixels("photo.png").astype(np.uint8)
    tifffile.imwrite("in.tif", np.moveaxis(photo, 2, 0), photometric="rgb", planarconfig="separate")
    assert same(paint("in.tif", "style.png", "--strength", 0), photo)


@pytest.mark.parametrize("extension", ["png", "gif", "webp", "tif", "ppm", "heic", "jxl"])
def test_a_cut_file_is_refused_in_plain_words(extension):
    Image.open("photo.png").resize((96, 64)).save("small.png")
    vips("copy", "small.png", name := f"in.{extension}")
    Path(name).write_bytes(Path(name).read_bytes()[: Path(name).stat().st_size * 9 // 10])
    assert_refused(name, DAMAGED)


@pytest.mark.parametrize("extension", ["png", "tif"])
def test_a_hole_in_packed_pixels_is_refused(extension):
    Image.open("photo.png").save(name := f"in.{extension}", compression="tiff_adobe_deflate")
    data = Path(name).read_bytes()
    Path(name).write_bytes(data[:20000] + b"\xff" * 2000 + data[22000:])
    assert_refused(name, DAMAGED)


@pytest.mark.parametrize("progressive", [False, True], ids=["baseline", "progressive"])
@pytest.mark.parametrize("filling", [b"", bytes(4096)], ids=["lost", "zeroed"])
def test_a_jpeg_with_a_lost_block_is_refused(progressive, filling):
    Image.open(PAINTING).save("in.jpg", quality=90, progressive=progressive)
    data = Path("in.jpg").read_bytes()
    Path("in.jpg").write_bytes(data[: len(data) // 2] + filling + data[len(data) // 2 + 4096 :])
    assert_refused("in.jpg", DAMAGED)


def test_the_oddities_of_cameras_are_harmless():
    Image.open("photo.png").save("in.jpg")
    data = Path("in.jpg").read_bytes()
    scan_end = data.index(b"\xff\xda") + 14
    oddities = {
        "padding after the pixels": data[:-2] + bytes(300) + data[-2:],
        "stray bytes after the pixels": data[:-2] + b"camera" * 2 + data[-2:],
        "stray bytes in the header": data.replace(b"\xff\xdb", b"camera" * 9 + b"\xff\xdb", 1),
        "an unknown JFIF version": data.replace(b"JFIF\0\1", b"JFIF\0\3", 1),
        "zeros in the scan's header": data[: scan_end - 3] + bytes(3) + data[scan_end:],
        "a film after the picture": data + struct.pack(">I", 16) + b"ftypmp42" + bytes(4),
    }
    for oddity, odd in oddities.items():
        Path("odd.jpg").write_bytes(odd)
        assert same(paint("odd.jpg", "style.png", "--strength", 0), pixels("in.jpg")), oddity


def test_a_second_picture_in_a_jpeg_is_no_frame():
    """Phones keep a gain map or a depth map in this way."""
    photo = Image.open("photo.png")
    photo.save("phone.jpg", "MPO", save_all=True, append_images=[photo.convert("L").resize((60, 40))])
    assert same(paint("phone.jpg", "style.png", "--strength", 0), pixels("phone.jpg"))


@pytest.mark.parametrize("name", ["alpha-and-thumbnail.heic", "tiles.avif"])
def test_the_parts_of_a_heif_picture_are_no_pages(name):
    vips("copy", FAULTS / name, "decoded.png")
    assert same(paint(FAULTS / name, "style.png", "--strength", 0), pixels("decoded.png"))


def test_a_heif_file_that_cannot_be_decoded_is_refused_in_plain_words():
    Path("in.heic").write_bytes((FAULTS / "p3-icc.heic").read_bytes().replace(b"hvcC", b"free"))
    assert_refused("in.heic", "it is damaged, or this system's libheif has no decoder for it.")


def test_a_pipe_is_judged_as_a_file_is():
    with subprocess.Popen(["cat", FAULTS / "four-frames.gif"], stdout=subprocess.PIPE) as source:
        assert SEVERAL in motley("/dev/stdin", "style.png", "-o", "out.png", stdin=source.stdout).stderr
