"""How the build gets the vision model. A copy of the script expects a few bytes, from a hub on this machine."""

import hashlib
import http.server
import json
import os
import re
import subprocess
import threading

import pytest

MODEL = b"a small stand-in"


def constant(root, name):
    return re.search(rf"^{name}=(.*)", (root / "weights/fetch-vision").read_text(), re.MULTILINE)[1]


def address(root):
    return f"/{constant(root, 'model')}/resolve/{constant(root, 'revision')}/model.safetensors"


class Hub(http.server.BaseHTTPRequestHandler):
    """Redirects to the file, as the real one does."""

    def do_GET(self):
        self.server.asked.append(self.path)
        status, body = self.server.answer if self.path == "/file" else (302, b"")
        self.send_response(status)
        self.send_header("Location", "/file")
        self.send_header("Content-Length", str(len(MODEL) if body else 0))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def hub():
    with http.server.HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.answer = [], (200, MODEL)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def kept(tmp_path):
    return tmp_path / "my home/.cache/motley/dinov2-small.safetensors"


@pytest.fixture
def fetch(root, hub, kept, tmp_path):
    script = tmp_path / "fetch-vision"
    text = (root / "weights/fetch-vision").read_text()
    script.write_text(text.replace(constant(root, "sha256"), hashlib.sha256(MODEL).hexdigest()))
    endpoint = f"http://127.0.0.1:{hub.server_port}/"
    environment = {"PATH": os.environ["PATH"], "HOME": kept.parents[2], "HF_ENDPOINT": endpoint}
    return lambda *given: subprocess.run(
        ["sh", script, *given], env=environment, capture_output=True, text=True, timeout=60
    )


def test_it_is_downloaded_once_and_again_if_it_is_damaged(root, hub, kept, fetch):
    assert fetch().stdout == fetch().stdout == f"{kept}\n"
    assert hub.asked == [address(root), "/file"]
    kept.write_bytes(MODEL[:-1])
    assert fetch().returncode == 0
    assert [path.read_bytes() for path in kept.parent.iterdir()] == [MODEL]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [((404, b""), "404"), ((200, MODEL[:5]), "download failed"), ((200, MODEL.upper()), "SHA-256")],
)
def test_a_bad_download_leaves_nothing_and_names_the_option(hub, kept, fetch, answer, cause):
    hub.answer = answer
    done = fetch()
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr and "-Dvision_model=FILE" in done.stderr
    assert not [*kept.parent.iterdir()]


def test_a_named_file_is_checked_and_nothing_is_downloaded(hub, fetch, tmp_path):
    file = tmp_path / "my model"
    assert "names no file" in fetch(file).stderr
    file.write_bytes(MODEL.upper())
    done = fetch(file)
    assert (done.returncode, done.stdout, "SHA-256" in done.stderr) == (1, "", True)
    file.write_bytes(MODEL)
    assert fetch(file).stdout == f"{file}\n"
    assert not hub.asked


def test_the_flatpak_manifest_gets_the_same_model(root):
    module = json.loads((root / "packaging/org.gimp.GIMP.Plugin.Motley.json").read_text())["modules"][-1]
    source = module["sources"][-1]
    assert (source["url"], source["sha256"]) == ("https://huggingface.co" + address(root), constant(root, "sha256"))
    assert f"-Dvision_model={source['dest-filename']}" in module["config-opts"]
