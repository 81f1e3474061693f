import sys

import pytest

from lexacq.cli.split import quoted


@pytest.mark.parametrize(
    ("platform", "path", "typed"),
    [
        ("win32", r"C:\task\seed.tsv", r"C:\task\seed.tsv"),
        ("win32", r"my task\seed.tsv", r'"my task\seed.tsv"'),
        ("win32", r"Q&A\seed.tsv", r'"Q&A\seed.tsv"'),
        ("linux", "my task/seed.tsv", "'my task/seed.tsv'"),
    ],
)
def test_paths_are_quoted_for_the_system_s_shell(monkeypatch, platform, path, typed):
    monkeypatch.setattr(sys, "platform", platform)
    assert quoted(path) == typed
