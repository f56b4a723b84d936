"""The editor's side of `layerlint lsp`, as far as the benchmark needs it."""
import json
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any


class Editor:
    """Has one file open, and times the way from an edit to that version's diagnostics."""

    def __init__(self, command: Sequence[str | Path], root: Path, file: Path) -> None:
        self.server = subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE,
                                       stdout=subprocess.PIPE)
        self.uri = file.as_uri()
        self.version = 0
        self.text = file.read_text(errors="replace")
        self.send({"id": 0, "method": "initialize", "params": {"rootUri": root.as_uri()}})
        self.send({"method": "initialized", "params": {}})
        self.send({"method": "textDocument/didOpen", "params": {
            "textDocument": {"uri": self.uri, "version": 0, "text": self.text}}})
        self.wait_for_diagnostics()

    def send(self, message: dict[str, Any]) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def wait_for_diagnostics(self) -> None:
        assert self.server.stdout
        while True:
            length = int(self.server.stdout.readline().split(b":")[1])
            params = json.loads(self.server.stdout.read(length + 2)).get("params", {})
            if params.get("uri") == self.uri and params.get("version") == self.version:
                return

    def show(self, text: str) -> float:
        """Replaces the buffer, and returns the seconds until its diagnostics came."""
        self.version += 1
        start = time.perf_counter()
        self.send({"method": "textDocument/didChange", "params": {
            "textDocument": {"uri": self.uri, "version": self.version},
            "contentChanges": [{"text": text}]}})
        self.wait_for_diagnostics()
        return time.perf_counter() - start

    def cpu_seconds(self) -> float:
        # A process's CPU clock, as clock_getcpuclockid(3) makes it; Python does not offer that.
        return time.clock_gettime(~self.server.pid << 3 | 2)

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) * 1024 / 1e6

    def close(self) -> None:
        self.send({"method": "exit"})
        self.server.communicate()
