"""Serves the repository to a browser, on the loopback address."""

import http.server
import shutil
import threading
from typing import Any

# While this is clear, only the first half of any WebAssembly is sent.
is_flowing = threading.Event()
is_flowing.set()


class Handler(http.server.SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def copyfile(self, source: Any, outputfile: Any) -> None:
        if self.path.endswith(".wasm"):
            content = source.read()
            outputfile.write(content[: len(content) // 2 + 1])
            is_flowing.wait()
            source.seek(len(content) // 2 + 1)
        shutil.copyfileobj(source, outputfile)

    def log_message(self, format: str, *args: object) -> None:
        pass


def serve() -> str:
    """Returns the address of the repository's top."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"
