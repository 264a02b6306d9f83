"""The suite for `ail lsp`: how long an editor waits after a keystroke."""

import json
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from . import generate
from .process import BenchError
from .report import Report, table

LINES = 10_000
KEYSTROKES_A_ROUND = 10

Message = dict[str, Any]


class Editor:
    """The client's side of the protocol."""

    def __init__(self, to_server: IO[bytes], from_server: IO[bytes]) -> None:
        self.to_server, self.from_server = to_server, from_server
        self.serial = 0

    def send(self, message: Message) -> None:
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        self.to_server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.to_server.flush()

    def wait_for(self, is_wanted: Callable[[Message], bool]) -> Message:
        while header := self.from_server.readline():
            self.from_server.readline()
            message: Message = json.loads(self.from_server.read(int(header.split(b":")[1])))
            if is_wanted(message):
                return message
        raise BenchError("`ail lsp` ended early")

    def ask(self, method: str, params: Message) -> Any:
        self.serial += 1
        self.send({"id": self.serial, "method": method, "params": params})
        reply = self.wait_for(lambda message: message.get("id") == self.serial)
        if "error" in reply:
            raise BenchError(f"`ail lsp` refused {method}: {reply['error']['message']}")
        return reply["result"]

    def open(self, path: Path) -> None:
        document = {"uri": path.as_uri(), "version": 0, "text": path.read_text()}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": document}})

    def change(self, path: Path, text: str) -> None:
        """Sends the new text, and waits for its diagnostics."""
        self.serial += 1
        document = {"uri": path.as_uri(), "version": self.serial}
        params = {"textDocument": document, "contentChanges": [{"text": text}]}
        self.send({"method": "textDocument/didChange", "params": params})
        published = self.wait_for(lambda message: document.items() <= message.get("params", {}).items())
        if any(found["severity"] == 1 for found in published["params"]["diagnostics"]):
            raise BenchError(f"{path} has errors, which would cut its check short")


def write_project(folder: Path, modules: int) -> list[Path]:
    """Each module imports the one before it, so a check of the last one covers them all."""
    folder.mkdir()
    paths = [folder / f"m{i}.ail" for i in range(modules)]
    for i, path in enumerate(paths):
        body = "\n".join(generate.many_functions(LINES // modules))
        link = f"(import m{i - 1}) (fn below {generate.INT_TO_INT} (params n) (body (app m{i - 1}.f0 n)))"
        path.write_text(f"(module m{i} {link if i else ''}\n{body})\n")
    return paths


def milliseconds(action: Callable[[], object], times: int) -> list[float]:
    def once() -> float:
        start = time.perf_counter()
        action()
        return 1000 * (time.perf_counter() - start)

    return [once() for _ in range(times)]


def start_of_line_two(path: Path, column: int) -> Message:
    return {"textDocument": {"uri": path.as_uri()}, "position": {"line": 1, "character": column}}


def edit_project(editor: Editor, paths: list[Path], rounds: int) -> list[float]:
    editor.ask("initialize", {"rootUri": paths[0].parent.as_uri()})
    for path in paths:
        editor.open(path)
    top, text = paths[-1], paths[-1].read_text()

    def type_key() -> None:
        editor.change(top, text.replace('"end"', f'"end{editor.serial}"', 1))

    def type_key_and_complete() -> None:
        type_key()
        editor.ask("textDocument/completion", start_of_line_two(top, len("(fn f")))

    def rename() -> None:
        editor.ask("textDocument/rename", start_of_line_two(paths[0], len("(fn f")) | {"newName": "first"})

    type_key()
    keys = milliseconds(type_key, KEYSTROKES_A_ROUND * rounds)
    completions = milliseconds(type_key_and_complete, KEYSTROKES_A_ROUND * rounds)
    renames = milliseconds(rename, rounds)
    editor.ask("shutdown", {})
    return [statistics.median(keys), max(keys), statistics.median(completions), statistics.median(renames)]


def editing(ail: Path, rounds: int, scratch: Path) -> Report:
    rows = []
    for title, modules in {"one file": 1, "20 modules, all open": 20}.items():
        paths = write_project(scratch / f"edited{modules}", modules)
        with subprocess.Popen([ail, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            assert server.stdin and server.stdout
            figures = edit_project(Editor(server.stdin, server.stdout), paths, rounds)
        rows.append([title, *(f"{figure:.0f}" for figure in figures)])
    header = [f"{LINES:,} lines", "keystroke ms", "slowest ms", "with completion ms", "rename ms"]
    return Report(table(header, rows))
