"""Every message can reach a catalogue."""

import re
import subprocess

from pixels import REPOSITORY


def listed_sources():
    lines = (REPOSITORY / "po" / "POTFILES.in").read_text().splitlines()
    return {line for line in lines if line and not line.startswith("#")}


def test_potfiles_lists_exactly_the_sources_with_messages():
    marked = {
        str(path.relative_to(REPOSITORY))
        for folder in ("core", "ui", "plugin")
        for path in (REPOSITORY / folder).rglob("*")
        if path.suffix in (".c", ".h", ".def", ".inc") and re.search(r"\b(N?C?_|d?ngettext) ?\(", path.read_text())
    }
    assert marked == listed_sources()


def test_xgettext_finds_the_menu_entry_and_the_settings():
    options = ["--language=C", "--from-code=UTF-8", "--keyword=_", "--keyword=N_", "--output=-"]
    command = ["xgettext", *options, *listed_sources()]
    template = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True, check=True).stdout
    assert 'msgid "_Motley Style Transfer..."' in template
    assert 'msgid "_Diversity"' in template


def test_no_two_controls_of_the_dialog_share_a_mnemonic():
    sources = ("core/params.def", "ui/controls.c", "ui/dialog.c", "ui/style-picker.c")
    text = "".join((REPOSITORY / source).read_text() for source in sources)
    labels = set(re.findall(r'_ \("([^"]*_[^"]*)"\)', text))
    letters = [label[label.index("_") + 1].lower() for label in labels]
    assert len(labels) > 10
    assert len(set(letters)) == len(letters), sorted(labels)

    for row in (REPOSITORY / "core" / "params.def").read_text().split("\nMOTLEY_PARAM")[1:]:
        if "SCRIPT" not in row and "TEXT" not in row:
            assert re.search(r'\.label = N_ \("[^"]*_', row), row
