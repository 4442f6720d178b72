"""A pytest plug-in that skips those of the other tests that Windows, or our build of its libraries, cannot run."""

import re

import pytest

LEFT_OUT = {
    "the libraries for Windows are built without this format": (
        r"\[.*(heic|avif|jxl)|lossless_formats.*webp|test_exr_alpha|the_same_pixels_in_any_file"
    ),
    "Windows allows no such file name": (
        r"names_are_only_names\[(C-|.*(100%s|caf))|a_file_name_is_only_text|style_file_or_model_that_has_changed"
    ),
    "it needs Unix's pipes or terminals": r"_a_pipe|a_terminal_gets",
    "it needs Unix's file modes": r"the_index_is_private|kept_private|the_mode_stays",
    "it needs Unix's locales": r"the_locale_changes_nothing",
    "Windows always has a display": r"needs a display",
}


def pytest_collection_modifyitems(items):
    for item in items:
        for reason, pattern in LEFT_OUT.items():
            if re.search(pattern, item.name):
                item.add_marker(pytest.mark.skip(reason))
