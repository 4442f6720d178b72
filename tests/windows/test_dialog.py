"""The dialog in GIMP's own windows. Under wine GTK gets no keys and no screen reader, so this clicks fixed places."""

from desktop import TITLE, Canvas, find_window, focus_window, windowed_gimp
from pixels import REPOSITORY, assert_same, command_line
from remote import INTERACTIVE, wait_for
from wine import click

STYLE = REPOSITORY / "data/examples/road-to-tarascon.jpg"  # the one that it opens with
REROLL, OK = (1119, 577), (1207, 675)


def test_reroll_and_ok_paint_what_the_command_does(photograph, tmp_path):
    with windowed_gimp(tmp_path, {}) as gimp:
        canvas = Canvas(gimp, photograph)
        gimp.start_motley(canvas.content, "", mode=INTERACTIVE)
        wait_for(lambda: "latency:" in gimp.log(), "the first preview")
        focus_window(TITLE)
        said = gimp.listen()
        click(*REROLL)
        wait_for(lambda: "latency:" in said(), "the second preview")
        click(*OK)
        _, [result] = gimp.receive()
        assert not find_window(TITLE) and canvas.layers() == [result, canvas.content]
        assert_same(gimp.pixels(result), command_line(photograph, STYLE, seed=2))
        assert "Motley-" not in gimp.log().replace("Motley-DEBUG", "")
