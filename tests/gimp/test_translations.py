"""Every message is in every catalogue, and no language's mnemonics collide."""

import functools
import gettext
import io
import re
import subprocess

import pytest

from pixels import REPOSITORY

PO = REPOSITORY / "po"
WIDGETS = REPOSITORY / "ui" / "widgets"


def listed(name):
    return {line for line in (PO / name).read_text().splitlines() if line and not line.startswith("#")}


def run(*command, **options):
    return subprocess.run(command, cwd=REPOSITORY, stdout=subprocess.PIPE, check=True, **options).stdout


@functools.cache
def catalogue(language):
    """msgfmt also checks the header, the plural forms and each format string's arguments."""
    return gettext.GNUTranslations(io.BytesIO(run("msgfmt", "--check", "--output=-", PO / f"{language}.po")))


def test_potfiles_lists_exactly_the_sources_with_messages():
    marked = {
        str(path.relative_to(REPOSITORY))
        for folder in ("core", "ui", "plugin")
        for path in (REPOSITORY / folder).rglob("*")
        if path.suffix in (".c", ".h", ".def", ".inc") and re.search(r"\b(N?C?_|(g_)?d?ngettext) ?\(", path.read_text())
    }
    assert marked == listed("POTFILES.in")


@pytest.mark.parametrize("language", ["de", "es", "fr", "zh_CN"])
def test_the_catalogue_is_complete_and_says_who_translated_it(language):
    keywords = [f"--keyword={keyword}" for keyword in ("_", "N_", "g_dngettext:2,3")]
    template = run("xgettext", "--language=C", "--from-code=UTF-8", *keywords, "--output=-", *listed("POTFILES.in"))
    assert b'msgid "_Motley Style Transfer..."' in template
    run("msgcmp", PO / f"{language}.po", "-", input=template)
    assert language in listed("LINGUAS")
    assert "model-translated" in catalogue(language).info()["last-translator"]


def labels_in(*sources):
    text = "".join((WIDGETS / source).read_text() for source in sources)
    return set(re.findall(r'_ \("([^"]*_[^"]*)"\)', text))


def labels_of_group(group):
    rows = (REPOSITORY / "core" / "params.def").read_text().split("\nMOTLEY_PARAM")[1:]
    return {re.search(r'\.label = N_ \("([^"]*)', row)[1] for row in rows if f", {group}," in row}


def screens():
    """The sets of labels that can be seen at once."""
    question = {"_Go back", "_Discard", "_Add this one too"}
    style, chooser = labels_in("style-panel.c", "gallery.c"), labels_in("style-files.c")
    many = labels_in("many-dialog.c")
    main_window = [source for source in WIDGETS.glob("*.c") if source.name != "many-dialog.c"]
    always = labels_in(*main_window) - style - question - {"_Open"}
    always |= labels_of_group("MAIN")
    # One button there says Cancel during a run, and else Close.
    running, waiting = many - {"_Close"}, many - {"_Cancel"}
    pages = (always | labels_of_group(group) for group in ("MORE", "OUTPUT"))
    return always | style, *pages, chooser, question, running, waiting


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "zh_CN"])
def test_each_label_has_a_mnemonic_that_no_other_on_its_screen_has(language):
    words = str if language == "en" else catalogue(language).gettext
    assert len(screens()[1]) > 20
    for labels in screens():
        translated = sorted(map(words, labels))
        letters = [re.fullmatch(r"[^_]*_([A-Za-z])[^_]*", label)[1].lower() for label in translated]
        assert len(set(letters)) == len(letters), translated
