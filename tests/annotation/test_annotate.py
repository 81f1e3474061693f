"""`lexacq annotate`, as a process with a real browser."""

import json
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import lexacq
from lexacq.evidence import Decision
from lexacq.exports import FORMATS
from lexacq.seeds.decision_files import append_decisions
from lexacq.seeds.merging import read_seed
from tests.annotation.pages import Server, load, tab, visit, word

CLASSES = {"n": "NOUN", "v": "VERB", "a": "ADJ", "t": "DET", "w": "AUX"}
TEXT = "".join(f"the a{i % 9} n{i % 61}ka will v{i % 53}ed the n{i % 47}ka\n" for i in range(400))
DECISION = {"word": "the", "tags": ["N"], "decision": "accepted", "time": "2027-01-04T10:00:00Z"}


def folder_with_text(folder):
    (folder / "raw.txt").write_text(TEXT)
    return folder


def answer(page, words):
    """Tag some words as they come, and return them."""
    asked = []
    for _ in range(words):
        asked.append(word(page))
        page.keyboard.type(f"c{CLASSES[asked[-1][0]]}\n")
    return asked


def test_a_whole_sitting_from_no_seed_with_a_kill_in_the_middle(page, tmp_path):
    log, text = tmp_path / "decisions.tsv", folder_with_text(tmp_path) / "raw.txt"
    with Server(tmp_path, "--corpus", "raw.txt", "--by", "Awa") as server:
        visit(page, server.address)
        expect(page.locator("#ask .guide dt")).to_have_count(17)
        expect(page.locator("#facts")).to_contain_text("no guess yet")
        asked = answer(page, 8)
        on_screen = page.inner_text("#title")
        expect(page.locator("#ask figcaption")).to_contain_text("of guesses are right")
        expect(page.locator("#saved")).to_have_text("Saved")
        assert page.inner_text("#title") == on_screen

        server.kill()
        assert list(read_seed(log)) == asked
        with log.open("ab") as file:
            file.write("ọ".encode()[:2])  # as if it had been writing
        asked += answer(page, 3)
        expect(page.locator("#trouble")).to_contain_text("keeps 3 unsent decisions")
        expect(page.locator("#saved")).to_have_text("Not saved")
        server.start()
        expect(page.locator("#saved")).to_have_text("Saved")
        expect(page.locator("#trouble")).to_be_hidden()
        assert list(read_seed(log)) == asked

        asked += answer(page, 12)
        page.keyboard.press("u")
        assert word(page) == asked.pop()
        rejected = word(page)
        page.keyboard.press("f")
        tab(page, "Accuracy")
        page.select_option("#check-size", "50")
        page.get_by_role("button", name="Check my lexicon").click()
        expect(page.locator("#checking")).to_be_visible()
        while page.locator("#checking").is_visible():
            assert not page.locator(
                "#likely button, #facts .tag, #choices [aria-pressed=true]"
            ).count()
            asked += answer(page, 1)
        expect(page.locator("#verdict")).to_contain_text("At least")
        promised = page.inner_text("#verdict strong")

        page.click("#open-files")
        page.select_option("#format", "json")
        with page.expect_download() as started:
            page.get_by_role("button", name="Export").click()
        assert asked[-1] in Path(started.value.path()).read_text("utf-8")
        assert "lexicon.tsv" in server.stop()

        # After a tidy end the key is new, and the next page sends what the last one kept.
        tab(page, "One by one")
        asked += answer(page, 1)
        old, built = server.address, lexacq.build(text, log, output=tmp_path / "built.tsv")
        assert (tmp_path / "lexicon.tsv").read_bytes() == (tmp_path / "built.tsv").read_bytes()
        assert promised == f"{int(100 * built.record.guarantee.accuracy)}%"
        assert rejected not in built
        assert server.start().address != old
        visit(page, server.address)
        expect(page.locator("#saved")).to_have_text("Saved")
        seed = read_seed(log)
        assert {w: e.tags for w, e in seed.items()} == {w: (CLASSES[w[0]],) for w in asked}
        assert seed["the"].said.by == "Awa"


def test_the_lexicon_goes_with_the_last_decision_and_refits_are_silent(tmp_path, caplog):
    text, output = folder_with_text(tmp_path) / "raw.txt", tmp_path / "lexicon.tsv"

    def sit(*decisions):
        def decide(address):
            for one in decisions:
                assert ask(address, "/{key}/decisions", [one])[0] == 200
                ask(address, "/{key}/export", {"format": "json", "lang": ""})  # waits for the refit
            raise KeyboardInterrupt

        log = tmp_path / "decisions.tsv"
        lexacq.annotate(text, decisions=log, output=output, browser=False, started=decide)

    lexacq.build(text, {"the": "D", "will": "V"}, output=output)
    sit()
    assert lexacq.load(output)["will"].tags == ("V",)  # which is no lexicon of this log's

    tagged = [DECISION | {"word": one} for one in ("the", "a1", "a2")]
    sit(*tagged)
    assert lexacq.load(output)["will"].tags == ("N",)
    assert caplog.text.count("only tag is N") == 1

    later = {"decision": "withdrawn", "tags": [], "time": "2027-01-04T11:00:00Z"}
    sit(*(one | later for one in tagged))
    assert not list(tmp_path.glob("lexicon*"))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = folder_with_text(tmp_path_factory.mktemp("served"))
    (folder / "seed.tsv").write_text("will\tV\nn1ka\tN\n")
    (folder / "tags.txt").write_text("N\ta name\nV\ta doing word\nD\n")
    for name, tag in ("Awa", "N"), ("Ben", "V"):
        made = Decision("n2ka", (tag,), by=name, time="2027-01-04T10:00:00Z")
        append_decisions(folder / f"{name}.tsv", [made])
    seeds = "--seed", "seed.tsv", "Awa.tsv", "Ben.tsv"
    with Server(folder, "--corpus", "raw.txt", *seeds, "--tags", "tags.txt") as running:
        yield running


def ask(address, path, body=None, **headers):
    """Return the status and the text of the answer. `path` may hold {key}."""
    address = urlsplit(address)
    connection = HTTPConnection(address.netloc, timeout=60)
    method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
    connection.request(method, path.format(key=address.path.strip("/")), data, headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode(errors="replace")


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/", {}),
        ("/decisions", {}),
        ("/{key}x/decisions", {}),
        ("/%C3%A9/decisions", {}),
        ("/{key}/decisions", {"Host": "lexacq.invalid"}),
        ("/{key}/decisions", {"Origin": "http://lexacq.invalid"}),
        ("/{key}/decisions", {"Origin": "null"}),
    ],
)
def test_only_its_own_page_is_answered(server, path, headers):
    assert ask(server.address, path, [DECISION | {"word": "intruder"}], **headers)[0] == 403
    assert "intruder" not in (server.folder / "decisions.tsv").read_text("utf-8")


@pytest.mark.parametrize(
    "fault",
    [
        {"time": "noon"},
        {"time": ""},
        {"tags": []},
        {"tags": ["N V"]},
        {"word": " "},
        {"decision": "x"},
    ],
)
def test_a_decision_that_the_log_could_not_give_back_is_refused(server, fault):
    before = (server.folder / "decisions.tsv").read_bytes()
    assert ask(server.address, "/{key}/decisions", [DECISION | fault])[0] == 400
    assert (server.folder / "decisions.tsv").read_bytes() == before


def test_a_decision_that_is_sent_again_is_logged_once(server):
    for _ in range(2):
        assert ask(server.address, "/{key}/decisions", [DECISION | {"note": "a\tb\nc"}])[0] == 200
    assert (server.folder / "decisions.tsv").read_text("utf-8").count("a b c") == 1


def test_every_format_can_be_downloaded(server):
    for name in FORMATS:
        status, text = ask(server.address, "/{key}/export", {"format": name, "lang": "en"})
        assert (status, bool(text)) == (200, True), (name, text)
    assert ask(server.address, "/{key}/export", {"format": "../x"})[0] == 400


def test_a_second_server_on_the_log_is_refused(server, monkeypatch):
    monkeypatch.chdir(server.folder)
    with pytest.raises(lexacq.InputError, match="Another"):
        lexacq.annotate("raw.txt", output="other.tsv", browser=False)


def test_own_tags_two_windows_and_a_lexicon_written_as_you_go(server, page, new_page):
    visit(page, server.address)
    visit(other := new_page(), server.address, "words")
    assert page.locator("#choices button").all_text_contents() == ["N", "V", "D"]
    expect(page.locator("#alike button").first).to_be_visible()
    tagged = word(page)
    page.keyboard.type("cd\n")
    other.fill("[name=search]", tagged)
    expect(other.get_by_role("option").first).to_contain_text("corrected")
    for _ in range(300):
        path = server.folder / "lexicon.tsv"
        if path.exists() and f"\n{tagged}\tD\tseed" in path.read_text("utf-8"):
            return
        page.wait_for_timeout(100)
    pytest.fail("the lexicon was not written")


def test_disagreements_in_seeds_and_loaded_files_are_settled_for_the_build_too(server, page):
    visit(page, server.address)
    page.keyboard.type("/n1ka\ncn v\n")
    theirs = "word\ttags\tdecision\twas\ttime\nn1ka\tN\taccepted\tN\t2020-01-01T10:00:00Z\n"
    load(page, theirs)
    expect(page.locator("#saved")).to_have_text("Saved")
    visit(page, server.address)
    expect(page.locator("#disputed")).to_contain_text("2 words")
    page.get_by_role("button", name="Settle").click()
    for _ in range(2):
        page.locator("#dispute button").last.press("Enter")
    expect(page.locator("#saved")).to_have_text("Saved")
    visit(page, server.address)
    expect(page.locator("#disputed")).to_be_hidden()
    (server.folder / "theirs.tsv").write_text(theirs)
    names = "seed", "Awa", "Ben", "decisions", "theirs"
    seed = read_seed([server.folder / f"{name}.tsv" for name in names])
    assert (seed["n1ka"].tags, seed["n2ka"].tags, seed.origin.disagreements) == (("N",), ("N",), ())


def test_an_edit_to_the_lexicon_is_left_alone(server, page):
    visit(page, server.address)
    path = server.folder / "lexicon.tsv"
    while not path.exists():
        page.wait_for_timeout(100)
    with path.open("a") as file:
        file.write("mine\tN\n")
    page.keyboard.press("a")
    expect(page.locator("#unfitted")).to_contain_text("lexicon.tsv cannot be written")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert path.read_text("utf-8").endswith("mine\tN\n")
    path.unlink()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"decisions": "raw.txt"}, "not a file of decisions"),
        ({"decisions": "lexicon.tsv"}, "file of decisions"),
        ({"output": "raw.txt"}, "inputs"),
        ({"port": 70_000}, "Port"),
    ],
)
def test_refusals(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(folder_with_text(tmp_path))
    with pytest.raises(lexacq.InputError, match=message):
        lexacq.annotate("raw.txt", browser=False, **options)
    assert Path("raw.txt").read_text() == TEXT
