"""Read a file as it was at a source's commit, from a local clone or by downloading it."""

import subprocess
from dataclasses import dataclass
from pathlib import Path


class PreparationError(Exception):
    """A file cannot be made. The message says why."""


def git(folder, *arguments):
    done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())
        raise PreparationError(f"`git {' '.join(arguments)}` failed in {folder}: {said}")
    return done.stdout


@dataclass
class Clones:
    """A folder of clones, each named as `git clone` names it. Their work trees play no part."""

    folder: Path

    def read(self, source, path):
        return git(self.locate(source), "cat-file", "blob", f"{source.commit}:{path}")

    def locate(self, source):
        clone = self.folder / source.name
        if not clone.is_dir():
            raise PreparationError(f"there is no {clone}: clone {source.url} there")
        return clone


class Downloads(Clones):
    """Partial clones of one commit each, so that git downloads only the files that are read."""

    def locate(self, source):
        clone = self.folder / source.commit
        if not (clone / "shallow").exists():  # which git writes once the commit has arrived
            git(self.folder, "init", "--bare", source.commit)
            git(clone, "config", "remote.origin.url", source.url)
            git(clone, "fetch", "--depth=1", "--filter=blob:none", "origin", source.commit)
        return clone
