"""What the zips hold, and what their programs need of the machine."""

import re
import subprocess
from pathlib import Path

from pixels import REPOSITORY
from remote import PLUG_IN
from wine import COMMAND

# GIMP's meson.build asks for each of these itself, so none is there by chance. With each goes how its names start.
GIMPS = {
    "libatk-1.0-0.dll": "atk_",
    "libbabl-0.1-0.dll": "babl_",
    "libcairo-2.dll": "cairo_",
    "libgdk-3-0.dll": "gdk_",
    "libgdk_pixbuf-2.0-0.dll": "gdk_pixbuf_",
    "libgegl-0.4-0.dll": "gegl_",
    "libgexiv2-2.dll": "gexiv2_",
    "libgimp-3.0-0.dll": "gimp_",
    "libgimpbase-3.0-0.dll": "gimp_",
    "libgimpcolor-3.0-0.dll": "gimp_",
    "libgimpui-3.0-0.dll": "gimp_",
    "libgio-2.0-0.dll": "g_",
    "libglib-2.0-0.dll": "g_",
    "libgobject-2.0-0.dll": "g_",
    "libgtk-3-0.dll": "gtk_",
    "libintl-8.dll": "libintl_",
    "libjson-glib-1.0-0.dll": "json_",
    "liblcms2-2.dll": "cms",
    "libpango-1.0-0.dll": "pango_",
    "libpangocairo-1.0-0.dll": "pango_cairo_",
}
WINDOWS_OWN = (
    r"(?i)(api-ms-win-.*|advapi32|bcrypt|dnsapi|dwrite|gdi32|iphlpapi|kernel32|msimg32|ole32|psapi|rpcrt4|shell32|shlwapi|user32"
    r"|usp10|ws2_32)\.dll"
)


def imports(program):
    """The names that it takes from each DLL that is not Windows' own."""
    listing = subprocess.check_output(["x86_64-w64-mingw32ucrt-objdump", "-p", program], text=True)
    tables = re.findall(r"DLL Name: (\S+)\n.*\n((?:.+\n)+)", listing)
    return {
        library: [line.split()[-1] for line in table.splitlines()]
        for library, table in tables
        if not re.fullmatch(WINDOWS_OWN, library)
    }


def test_the_plug_in_imports_only_windows_and_what_gimp_asks_for():
    imported = imports(PLUG_IN)
    assert set(imported) == set(GIMPS)
    for library, names in imported.items():
        assert [name for name in names if not name.startswith(GIMPS[library])] == []


def test_the_plug_in_is_one_folder_with_all_that_it_needs():
    folder = PLUG_IN.parent
    assert [path for path in folder.rglob("*") if path.suffix in (".exe", ".dll")] == [PLUG_IN]
    languages = [path.stem for path in REPOSITORY.glob("po/*.po")]
    styles = re.findall(r"/([\w-]+\.jpg)'", (REPOSITORY / "data/meson.build").read_text())
    wanted = ["motley.safetensors", "motley-vision.safetensors", "motley-vision-licence.txt", "COPYING"]
    wanted += ["motley-batch.scm", *(f"styles/{name}" for name in styles)]
    wanted += [f"locale/{language}/LC_MESSAGES/motley.mo" for language in languages]
    wanted += [f"licences/{name}.txt" for name in ("openblas", "lapack", "gcc-mingw-w64-base", "mingw-w64-common")]
    assert len(styles) > 10 and [name for name in wanted if not (folder / name).stat().st_size] == []
    assert b">UTF-8</activeCodePage>" in PLUG_IN.read_bytes()


def test_the_command_brings_its_libraries():
    libraries = list(COMMAND.parent.glob("*.dll"))
    needed = {name for program in [COMMAND, *libraries] for name in imports(program)}
    assert needed == {Path(library).name for library in libraries}
