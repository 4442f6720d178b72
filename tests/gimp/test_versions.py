"""GIMP 2.10 and GIMP 3 paint the same pixels for a seed. They are on different systems, so tests/chroot/gimp3 runs
this in the first, which leaves its results in a folder, and then in the second, which paints them again."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from pixels import OTHER_METHODS, QUICK, assert_same, difference, look
from remote import PLUG_IN, VERSION, Gimp, options

FOLDER = Path(os.environ["MOTLEY_EXCHANGE"])
CASES = [(method, 150) for method in ["brush", *OTHER_METHODS]] + [("brush", 250), ("brush", 600)]  # a GimpPrecision


@pytest.fixture(scope="module")
def same_blas(batch_gimp, batch_home, tmp_path_factory):
    """A GIMP with the first system's OpenBLAS. Each release rounds in its own way, which can tip a patch match."""
    if VERSION == 2:
        libraries = subprocess.check_output(["ldd", PLUG_IN], text=True)
        shutil.copy(re.search(r"libopenblas\S* => (\S+)", libraries)[1], FOLDER)
    environment = batch_home[1] | {"LD_LIBRARY_PATH": str(FOLDER)}
    with Gimp.start(tmp_path_factory.mktemp("other"), environment, "--no-interface") as gimp:
        yield gimp


def first_and_again(gimp, path):
    _, result, content = gimp.layers(gimp.open(path)[0])
    [again] = gimp.motley(content, "", seed=-1, options=options(recipe=result))
    assert gimp.recipe(again) == gimp.recipe(result)
    return gimp.pixels(result), gimp.pixels(again)


@pytest.mark.parametrize(("method", "precision"), CASES)
def test_the_recipe_of_a_result_paints_it_again(gimp, same_blas, photograph, painting, method, precision):
    path = FOLDER / f"{method}-{precision}.xcf"
    if VERSION == 2:
        image, content = gimp.open(photograph)
        style = gimp.add_file(image, painting)
        if precision != gimp.image_get_precision(image):
            gimp.image_convert_precision(image, precision)
        gimp.motley(content, style, seed=3, options=options(method=method, **({} if method == "brush" else QUICK)))
        gimp.save(image, path)

    assert_same(*first_and_again(same_blas, path))
    if method == "brush":
        assert difference(*map(look, first_and_again(gimp, path))) < 1
