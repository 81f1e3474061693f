import json
from pathlib import Path

import pytest

import lexacq

TEXT = "the cat sat\nthe dog ran\na cat ran\na dog sat\nthe cat ran\n"


@pytest.fixture
def cluster(run):
    Path("raw.txt").write_text(TEXT)
    return lambda *options, **checks: run("cluster", "--corpus", "raw.txt", *options, **checks)


def test_words_of_a_kind_share_a_path(cluster):
    assert "Words: 6. Clusters: 3." in cluster("--clusters", 3, "--output", "out/tree").stdout
    rows = [line.split("\t") for line in Path("out/tree/paths").read_text().splitlines()]
    leaves = {bits: [row[1:] for row in rows if row[0] == bits] for bits, _, _ in rows}
    assert sorted(leaves.values()) == [
        [["cat", "3"], ["dog", "2"]],
        [["ran", "3"], ["sat", "2"]],
        [["the", "3"], ["a", "2"]],
    ]


def test_python_gives_the_same_from_sentences_in_memory(cluster):
    cluster("--clusters", 3)
    result = lexacq.cluster([line.split() for line in TEXT.splitlines()], clusters=3, output="py")
    for name in ("paths", "tree.json"):
        assert Path("py", name).read_bytes() == Path("clusters", name).read_bytes()
    assert f"{result.paths['dog']}\tdog\t2\n" in Path("py/paths").read_text()
    assert result.cut(3)["cat"] == result.cut(3)["dog"] != result.cut(3)["sat"]


def test_stream_ignores_where_lines_end(cluster):
    cluster("--clusters", 4, "--stream", "--output", "lines")
    Path("raw.txt").write_text(TEXT.replace("\n", " ").replace("cat ", "cat\n"))
    cluster("--clusters", 4, "--stream", "--output", "broken")
    cluster("--clusters", 4, "--output", "heeded")
    lines, broken, heeded = (Path(n, "paths").read_text() for n in ("lines", "broken", "heeded"))
    assert lines == broken != heeded


def test_fewer_words_than_clusters(cluster):
    result = cluster("--clusters", 50)
    assert "fewer words than 50 clusters" in result.stderr
    assert "Clusters: 6." in result.stdout


def test_a_seed_lends_its_clitics(cluster):
    Path("raw.txt").write_text("il-kelb u il-qattus\n")
    Path("seed.tsv").write_text("il-\tDET\nkelb\tNOUN\n")
    cluster("--seed", "seed.tsv")
    assert "\til-\t2\n" in Path("clusters/paths").read_text()
    assert json.loads(Path("clusters/tree.json").read_text())["tokenizer"]["clitics"] == ["il-"]


def test_it_replaces_its_own_tree_but_not_another(cluster):
    cluster("--clusters", 2)
    cluster("--clusters", 3)
    Path("clusters/paths").write_text("0\thours of work\t1\n")
    assert "--force" in cluster(status=2).stderr
    assert "hours of work" in Path("clusters/paths").read_text()
    cluster("--force")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("\n", [], "no words"),
        (TEXT, ["--clusters", 10**12], "Give 1 to 10,000"),
        (TEXT, ["--output", "raw.txt"], "raw.txt"),
    ],
)
def test_bad_input_writes_nothing(cluster, text, options, message):
    Path("raw.txt").write_text(text)
    assert message in cluster(*options, status=2).stderr
    assert [path.name for path in Path().iterdir()] == ["raw.txt"]
