"""Running `lexacq annotate`, and using its page as a person would."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[2]


class Server:
    """The command, in a process of its own."""

    def __init__(self, folder, *arguments):
        self.folder = Path(folder)
        self.command = [sys.executable, "-m", "lexacq", "annotate", "--no-browser"]
        self.command += map(str, arguments)
        self.process = None

    def launch(self):
        return subprocess.Popen(
            self.command,
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            # A shell starts its background jobs deaf to Ctrl-C.
            preexec_fn=None if os.name == "nt" else _hear_interrupts,
        )

    def start(self):
        self.process, said = self.launch(), ""
        for line in self.process.stdout:
            if line.startswith("Annotating at "):
                self.address = line.split()[-1]
                return self
            said += line
        raise AssertionError(said)

    def stop(self):
        """Press Ctrl-C, and return what is printed."""
        self.process.send_signal(getattr(signal, "CTRL_BREAK_EVENT", signal.SIGINT))
        said, _ = self.process.communicate(timeout=120)
        assert self.process.returncode == 0, said
        return said

    def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            self.process.communicate()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()


def _hear_interrupts():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def visit(page, address, view=""):
    if isinstance(address, Path):
        address = address.resolve().as_uri()
    page.goto("about:blank")
    page.goto(address + (view and f"#{view}"))
    expect(page.locator("body[data-ready]")).to_be_attached(timeout=30_000)


def word(page):
    return page.locator("#word").text_content()


def listed(page):
    return page.locator("[role=option] [lang]").all_text_contents()


def tab(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def download(page, button="#download-now"):
    with page.expect_download() as started:
        page.click(button)
    return Path(started.value.path()).read_text("utf-8")


def load(page, text, name="theirs.tsv"):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("#file").set_input_files(file)
    expect(page.locator("#status")).to_contain_text(name)
