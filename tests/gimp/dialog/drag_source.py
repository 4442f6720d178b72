"""A small window that offers the addresses in its arguments to a drag, as a file manager does."""

import sys

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, Gtk  # noqa: E402

files = Gtk.EventBox()
files.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
files.drag_source_add_uri_targets()
files.connect("drag-data-get", lambda _widget, _context, data, *_: data.set_uris(sys.argv[1:]))
window = Gtk.Window(title="Files to drag", decorated=False, default_width=60, default_height=60, child=files)
window.move(0, 0)
window.show_all()
Gtk.main()
