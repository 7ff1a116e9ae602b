"""A loopback server that stands in for the hosts of the catalogue."""

import hashlib
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from game.sokoban.catalogue import COSMOS, Source, catalogue

SILENT = object()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answer = self.server.files.get(self.path, 404)
        if answer is SILENT:
            self.server.closing.wait()
            return
        self.send_response(answer if isinstance(answer, int) else 200)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(b"" if isinstance(answer, int) else answer)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(monkeypatch):
    """A mirror whose `files` maps a path to bytes, an HTTP status or `SILENT`, and whose `asked` lists requests."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.closing = {}, [], threading.Event()
        monkeypatch.setenv("FRONTIER_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


def path_of(url):
    return urlsplit(url).path


def publish_stand_ins(server, monkeypatch):
    """Puts a level of our own in place of each Cosmos pack, with three sources, and returns the files' bytes."""
    files = {}
    for gap, name in enumerate(COSMOS, 1):
        data = files[name] = f"{gap + 5}#|#@${gap}-.#|{gap + 5}#\n".encode()
        digest = hashlib.sha256(data).hexdigest()
        sources = tuple(Source(f"https://example.invalid/{name}/{copy}", digest, len(data)) for copy in range(3))
        monkeypatch.setitem(catalogue(), name, replace(catalogue()[name], sources=sources, levels=1, fewest_moves=()))
        server.files.update({path_of(source.url): data for source in sources})
    return files
