"""What GIMP's loaders and exporters would get wrong in silence, and what a batch's files give away."""

import io
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms

from pixels import QUICK, REPOSITORY, assert_same, command_line, difference, read_png
from remote import VERSION, Gimp, GimpError, make_profile, options

FAULTS = REPOSITORY / "tests/faults"
RED = (218, 42, 23)  # in sRGB, of the files whose names start with p3
long = pytest.mark.long
FORMATS = ["jpg", "xcf", pytest.param("png", marks=long), pytest.param("tif", marks=long)]


@pytest.fixture
def frames(tmp_path):
    folder = tmp_path / "private-folder"
    folder.mkdir()
    return folder


def batch(gimp, frames, extension="png", style="harvest", results=None, **settings):
    """Returns the results' folder, and the lines about failures. By default the pixels are left as they are."""
    results = results or frames.with_name("private-results")
    settings = options(**(settings or {"strength": 0}))
    *_, failures = gimp.call("motley-batch-paint", frames, results, style, settings, extension, 0)
    assert gimp.image_list()[1] == []
    return results, failures


def in_srgb(path):
    picture = Image.open(path)
    if icc := picture.info.get("icc_profile"):
        picture = ImageCms.profileToProfile(picture.convert("RGB"), io.BytesIO(icc), ImageCms.createProfile("sRGB"))
    return np.asarray(picture.convert("RGB"), float)


def tags_of(path):
    if path.suffix == ".xcf":  # as GIMP holds them
        return dict(re.findall(r'<tag name="(?:Exif\.\w+|Xmp\.GPano)\.(\w+)">([^<]*)', path.read_text("latin-1")))
    return json.loads(subprocess.check_output(["exiftool", "-json", path]))[0]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("cut.jpg", "damaged or cut short"),
        ("holed.jpg", "damaged or cut short"),
        ("four-frames.gif", "several frames or pages"),
        ("raw-with-thumbnail.dng", "raw file.*Export"),
        ("two-sizes.ico", "several sizes. Export"),
        ("planar-grey-alpha.tif", "planes. Export"),
        ("tiled-planar.tif", "planes. Export"),
    ],
)
def test_a_file_that_would_be_misread_is_refused_by_name(gimp, frames, photograph, name, cause):
    if not name.endswith(("dng", "ico")):  # a batch passes these over, and says so
        shutil.copy(FAULTS / name, frames)
        results, failures = batch(gimp, frames)
        assert re.match(f"{name}: .*{cause}", failures) and not [*results.glob("*")]
    _, content = gimp.open(photograph)
    for style, settings in ((FAULTS / name, {}), ("harvest", {"lock_mask": FAULTS / name})):
        with pytest.raises(GimpError, match=f"{name}.*{cause}"):
            gimp.motley(content, style, options=options(**QUICK, **settings))


@pytest.mark.parametrize(("layout", "cause"), [("contig", "no profile. Export"), ("separate", "planes. Export")])
def test_a_cmyk_tiff_that_would_be_pale_or_black_is_refused(gimp, frames, photograph, layout, cause):
    inks = np.asarray(Image.open(photograph).convert("CMYK"))
    inks = inks if layout == "contig" else inks.transpose(2, 0, 1)
    tifffile.imwrite(frames / "inks.tif", inks, photometric="separated", planarconfig=layout)
    assert cause in batch(gimp, frames)[1]


@long
def test_other_cmyk_files_keep_their_colours_or_are_refused(gimp, frames, photograph):
    for name in ("tagged-jpeg.jpg", "tagged-tiff.tif"):
        subprocess.run(["vips", "icc_transform", photograph, frames / name, "cmyk"], check=True)
    Image.open(photograph).convert("CMYK").save(frames / "untagged.jpg", quality=95)
    results, failures = batch(gimp, frames)
    assert re.fullmatch("" if VERSION == 2 else "untagged.jpg: .*no profile. Export.*", failures)
    means = {path.name: difference(in_srgb(path), read_png(photograph)[..., :3]) for path in results.iterdir()}
    assert len(means) == (3 if VERSION == 2 else 2) and max(means.values()) < 12, means


@long
def test_the_resolution_is_kept(gimp, frames, photograph):
    Image.open(photograph).save(frames / "a.png", dpi=(300, 300))
    assert Image.open(batch(gimp, frames, "jpg")[0] / "a.jpg").info["dpi"] == (300, 300)


@pytest.mark.parametrize("name", ["pages.tif", "film.png", "film.webp", pytest.param("pages.pdf", marks=long)])
def test_several_frames_or_pages_are_refused(gimp, photograph, tmp_path, name):
    picture = Image.open(photograph)
    picture.save(tmp_path / name, save_all=True, append_images=[picture.rotate(180)])
    image, content = gimp.open(photograph)
    with pytest.raises(GimpError, match=f"{name}.*several frames or pages"):
        gimp.motley(content, tmp_path / name, options=options(**QUICK))
    assert gimp.image_list()[1] == [image]


@long
@pytest.mark.parametrize("name", ["layers.psd", "layers.xcf.gz"])
def test_layers_are_no_frames(gimp, frames, photograph, painting, name):
    image, _ = gimp.open(photograph)
    gimp.layer_set_offsets(gimp.add_file(image, painting), 90, 0)
    Image.fromarray(gimp.composite(image).round().astype("u1")).save(frames / "flat.png")
    gimp.save(image, frames / name)
    [layer] = gimp.motley(gimp.open(photograph)[1], frames / name, options=options(**QUICK))
    assert_same(gimp.pixels(layer), command_line(photograph, frames / "flat.png", **QUICK))


@long
def test_tiffs_with_planes_of_colour_or_a_thumbnail_of_another_shape(gimp, frames, photograph):
    expected = read_png(photograph)
    colours = expected[..., :3].astype("u1")
    tifffile.imwrite(frames / "planes.tif", colours.transpose(2, 0, 1), photometric="rgb", planarconfig="separate")
    with tifffile.TiffWriter(frames / "scan.tif") as tiff:
        tiff.write(colours)
        tiff.write(255 - colours[:40, :90], subfiletype=1)
    results, _ = batch(gimp, frames)
    for name in ("planes.png", "scan.png"):
        assert_same(read_png(results / name), expected)


@pytest.mark.parametrize(
    ("name", "extension"),
    [
        ("p3-cicp.png", "png"),
        pytest.param("p3-cicp.png", "jpg", marks=long),
        pytest.param("p3-cicp.png", "tif", marks=long),
        pytest.param("p3-nclx.avif", "png", marks=long),
        pytest.param("p3-icc.heic", "png", marks=long),
    ],
)
def test_colour_tags_and_profiles_reach_the_result(gimp, frames, name, extension):
    shutil.copy(FAULTS / name, frames)
    results, _ = batch(gimp, frames, extension)
    assert_same(in_srgb(next(results.iterdir()))[8, 8], np.array(RED), 3)


@long
def test_a_colour_tag_counts_in_a_style(gimp, photograph, painting, tmp_path):
    tagged, plain = (FAULTS / "p3-cicp.png").read_bytes(), painting.read_bytes()
    start = tagged.index(b"cICP") - 4
    (tmp_path / "wide.png").write_bytes(plain[:33] + tagged[start : start + 16] + plain[33:])  # after IHDR
    [layer] = gimp.motley(gimp.open(photograph)[1], tmp_path / "wide.png", options=options(**QUICK))
    assert_same(gimp.pixels(layer), command_line(photograph, tmp_path / "wide.png", **QUICK))
    assert difference(gimp.pixels(layer), command_line(photograph, painting, **QUICK)) > 2


def test_a_padded_profile_reaches_a_png(gimp, frames):
    shutil.copy(FAULTS / "icc-padded.jpg", frames)
    results, _ = batch(gimp, frames)
    assert difference(in_srgb(results / "icc-padded.png"), in_srgb(FAULTS / "icc-padded.jpg")) < 1


@long
def test_colours_are_right_where_the_preferences_leave_profiles_out(frames, tmp_path):
    shutil.copy(FAULTS / "p3-icc.heic", frames)
    environment = make_profile(tmp_path)
    with (tmp_path / "profile/gimprc").open("a") as gimprc:
        gimprc.write("(export-color-profile no)\n")
    with Gimp.start(tmp_path, environment, "--no-interface") as gimp:
        results, _ = batch(gimp, frames)
    assert_same(read_png(results / "p3-icc.png")[8, 8, :3], np.array(RED), 3)


def test_a_jpeg_is_laid_on_white_as_on_the_command_line(gimp, frames, painting, tmp_path):
    """The veiled half tells mixing in sRGB from mixing in linear light, which is 20 levels or more away."""
    picture = Image.open(FAULTS / "cutout.png").convert("RGBA")
    alpha = np.array(picture.getchannel("A"))
    alpha[:, : picture.width // 2] //= 2
    picture.putalpha(Image.fromarray(alpha))
    picture.save(frames / "cutout.png")
    gimp.call("gimp-context-set-background '(0 0 255)")
    results, _ = batch(gimp, frames, "jpg", painting, **QUICK)
    command = [os.environ["MOTLEY_CLI"], frames / "cutout.png", painting, "--stroke-size=3", "-o", tmp_path / "cli.ppm"]
    subprocess.run(command, check=True)
    result, expected = in_srgb(results / "cutout.jpg"), in_srgb(tmp_path / "cli.ppm")
    assert result[alpha == 0].mean() > 254
    for part in (alpha == 127, alpha == 255):
        assert_same(result[part].mean(axis=0), expected[part].mean(axis=0))
        assert difference(result[part], expected[part]) < 5


@pytest.mark.parametrize("extension", FORMATS)
def test_credits_are_kept_and_place_device_and_folders_are_dropped(gimp, frames, painting, extension):
    content, style = frames / "tagged.jpg", frames.with_name("private-styles") / "style.png"
    shutil.copyfile(FAULTS / "tagged.jpg", content)
    style.parent.mkdir()
    shutil.copy(painting, style)
    additions = ["-Comment=private-words", "-DocumentName=private-name", "-XMP-GPano:ProjectionType=equirectangular"]
    thumbnail = f"-ThumbnailImage<={FAULTS / 'icc-padded.jpg'}"
    subprocess.run(["exiftool", "-q", "-overwrite_original", *additions, thumbnail, content], check=True)
    before = tags_of(content)
    results, _ = batch(gimp, frames, extension, style, **QUICK)

    result = results / f"tagged.{extension}"
    data = result.read_bytes()
    for secret in ("private-", str(before["SerialNumber"]), before["Make"], "/tmp/"):
        assert secret.encode() not in data, secret
    # A tag's name, such as GPSLatitude. The three letters alone turn up among an XCF's pixels.
    assert not re.findall(rb"GPS[A-Za-z]{3}", data)
    assert b'CreatorTool="Motley"' in data
    if extension != "xcf":
        assert {"GPSLatitude", "SerialNumber", "ThumbnailImage"} <= before.keys() - tags_of(result).keys()
        assert getattr(Image.open(result), "n_frames", 1) == 1
        assert json.loads(tags_of(result)["Recipe"])["settings"]["stroke-size"] == 3
    after = tags_of(result)
    for tag in ("Artist", "Copyright", "DateTimeOriginal", "ProjectionType"):
        assert after[tag] == before[tag]


@long
def test_an_xcf_keeps_nothing_else_of_its_content(gimp, frames):
    image, _ = gimp.open(FAULTS / "tagged.jpg")
    gimp.selection_all(image)
    gimp.item_set_name(gimp.selection_save(image), "private-channel")
    gimp.call(f"""gimp-image-attach-parasite {image} '("notes" 1 "private-words")""")
    gimp.save(image, frames / "a.xcf")
    gimp.image_delete(image)
    results, _ = batch(gimp, frames, "xcf", **QUICK)
    data = (results / "a.xcf").read_bytes()
    # Not "GPS" alone, which pixels can spell.
    for secret in (b"private-", b"GPSInfo", b"exif:GPS", b"GPSLatitude"):
        assert secret not in data, secret
    assert tags_of(results / "a.xcf")["Artist"] == tags_of(FAULTS / "tagged.jpg")["Artist"]


def start_gimp(home, **variables):
    (home / "tmp").mkdir(parents=True)
    return Gimp.start(home, make_profile(home) | {"TMPDIR": str(home / "tmp")} | variables, "--no-interface")


@long
@pytest.mark.parametrize("full", ["tmp", "results"])
def test_a_full_disk_gives_one_plain_cause_and_leaves_nothing(frames, photograph, tmp_path, full):
    """GIMP runs where only it sees a disk of 8 kB."""
    if subprocess.run(["unshare", "--map-root-user", "--mount", "true"]).returncode != 0:
        pytest.skip("there are no user namespaces here, as in a chroot")
    home, wrapper = tmp_path / "home", tmp_path / "bin/gimp-console"
    (home / "results").mkdir(parents=True)
    wrapper.parent.mkdir()
    inside = f'mount -t tmpfs -o size=8k small "{home / full}" && exec {shutil.which("gimp-console")} "$@"'
    wrapper.write_text(f"#!/bin/sh\nexec unshare --map-root-user --mount sh -c '{inside}' - \"$@\"\n")
    wrapper.chmod(0o755)
    shutil.copy(photograph, frames / "a.png")
    with start_gimp(home, PATH=f"{wrapper.parent}:{os.environ['PATH']}") as gimp:
        seen = Path(f"/proc/{gimp.process.pid}/root{home}")
        for extension in ("png", "jpg", "tif", "xcf"):
            try:
                _, said = batch(gimp, frames, extension, results=home / "results")
            except GimpError as error:
                said = str(error)
            assert re.search(f"Cannot write “{home / full}[^”]*”: No space left on device$", said), said
            assert not [*seen.glob("results/*"), *seen.glob("tmp/motley*")]


@long
def test_two_batches_at_once_give_whole_files(frames, photograph, tmp_path):
    for number in range(8):
        Image.open(photograph).resize((600, 500)).rotate(number).save(frames / f"{number}.png", compress_level=1)
    results = tmp_path / "results"
    with start_gimp(tmp_path / "one") as one, start_gimp(tmp_path / "two", TMPDIR=str(tmp_path / "one/tmp")) as two:
        one.version(), two.version()
        for gimp in (one, two):
            gimp.send("motley-batch-paint", frames, results, "harvest", "strength=0", "png", 0)
        assert one.receive() == two.receive() == [8, 0, 0, ""]
    assert len([*results.iterdir()]) == 8 and not [*tmp_path.glob("one/tmp/motley*")]
    for path in frames.iterdir():
        assert_same(read_png(results / path.name), read_png(path))
