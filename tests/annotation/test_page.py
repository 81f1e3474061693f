"""The review page, in a real browser."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import lexacq
from lexacq.annotation import contents
from lexacq.lexicon import Entry, Lexicon
from lexacq.seeds.merging import read_seed

SMALL = Lexicon(
    {
        "ni": Entry(("PART",), cluster="00"),
        "ọmọ́": Entry(("NOUN",), "inferred", 2, 0.4, {"NOUN": 0.6, "VERB": 0.4}, "10"),
        "lọ": Entry(("VERB",), "inferred", 1, 0.6, {"VERB": 1.0}, "11"),
        "omode": Entry(("NOUN",), "inferred", 1, 0.9, {"NOUN": 1.0}, "10"),
        "ilé": Entry(("NOUN",), cluster="10"),
    }
)
SMALL_TEXT = [["ọmọ́", "ni", "omode"], ["ọmọ́", "lọ", "ilé"]]


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A fresh profile's page, which must raise no error and ask for nothing from a network."""
    faults = []
    with browser.new_context() as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: faults.append(message.text))
        context.on("request", lambda r: r.url.startswith("file:") or faults.append(r.url))
        yield context.new_page()
    assert not faults


@pytest.fixture
def show(page, tmp_path):
    def write_and_open(lexicon=SMALL, text=SMALL_TEXT):
        lexacq.review(lexicon, text, output=tmp_path / "review.html")
        visit(page, tmp_path / "review.html")

    return write_and_open


def visit(page, path):
    page.goto(Path(path).resolve().as_uri())
    expect(page.get_by_role("listbox")).to_be_focused()


def listed(page):
    return page.locator("[role=option] > :first-child").all_text_contents()


def download(page, button="Download seed"):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return Path(started.value.path()).read_text("utf-8")


def load(page, text):
    file = {"name": "mine.tsv", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("#file").set_input_files(file)
    expect(page.locator("#status")).to_contain_text("mine.tsv")


def test_corrections_are_kept_by_the_next_build(
    run, page, sample_text, sample_seed, sample_lexicon
):
    run("review", "--lexicon", sample_lexicon, "--corpus", sample_text)
    visit(page, "review.html")
    before = lexacq.load(sample_lexicon)
    first, second = listed(page)[:2]
    page.keyboard.type("acintj, x\n\n/the\ncDET/adv\n")
    visit(page, "review.html")
    Path("reviewed.tsv").write_text(download(page), "utf-8")
    expected = {word: set(e.tags) for word, e in before.items() if e.source == "seed"}
    expected |= {first: set(before[first].tags), second: {"INTJ", "x"}, "the": {"DET", "ADV"}}
    for seeds in (["reviewed.tsv"], [sample_seed, "reviewed.tsv"]):
        after = lexacq.build(sample_text, seeds, clusters=50, refine="none")
        kept = {word: {*e.tags} for word, e in after.items() if e.source == "seed"}
        assert kept == expected | {second: {"INTJ", "X"}}

    page.get_by_role("button", name="Accuracy").click()
    points = page.locator("figure .bound polyline").first.get_attribute("points").split()
    assert len(points) == len(before.record.hypothesis.curve)
    expect(page.locator("#choice")).to_contain_text(before.record.hypothesis.description)


def test_searching_filtering_and_browsing(page, show):
    show()
    assert listed(page) == ["ọmọ́", "lọ", "omode", "ni", "ilé"]
    assert page.locator("#shares tr").all_text_contents() == ["1 NOUN60%", "2 VERB40%"]
    assert page.locator("#alike button").first.text_content() == "ilé"
    assert page.locator("#examples td:last-child").first.inner_text() == "ni omode"
    for control, value, words in [
        ("input[name=search]", "OMO", ["ọmọ́", "omode"]),
        ("input[name=cluster]", "11", ["lọ"]),
        ("select[name=tag]", "NOUN", ["ọmọ́", "omode", "ilé"]),
        ("select[name=source]", "Seed", ["ni", "ilé"]),
        ("select[name=confidence]", "50% to 79%", ["lọ"]),
        ("select[name=decision]", "Done", []),
        ("select[name=order]", "Alphabetical", ["ilé", "lọ", "ni", "ọmọ́", "omode"]),
    ]:
        (page.fill if control.startswith("input") else page.select_option)(control, value)
        assert listed(page) == words
        page.click("#clear")
    page.get_by_role("button", name="Clusters").click()
    page.get_by_role("button", name="of cluster 10").click()
    assert listed(page) == ["ọmọ́", "omode", "ilé"]
    page.get_by_role("button", name="Tags").click()
    page.get_by_role("button", name="VERB").click()
    assert listed(page) == ["lọ"]
    page.get_by_role("button", name="Accuracy").click()
    expect(page.locator("#accuracy")).to_contain_text("without its run record")


def test_deciding_and_undoing_from_the_keyboard(page, show):
    show()
    page.keyboard.type("2aau")
    expect(page.get_by_role("option", selected=True, name="omode, NOUN")).to_be_visible()
    page.keyboard.type("cNUON\n")
    expect(page.locator("#problem")).to_contain_text("No word has the tag NUON")
    for key in ("Escape", "ArrowUp", "Delete"):
        page.keyboard.press(key)
    # The A key of an Arabic layout, pressed and then held.
    for repeat in (False, True):
        page.dispatch_event("#list", "keydown", {"key": "ھ", "code": "KeyA", "repeat": repeat})
    assert download(page) == "word\ttags\nni\tPART\nilé\tNOUN\nọmọ́\tVERB\nlọ\tVERB\n"


def test_a_download_loads_back_and_a_faulty_file_changes_nothing(page, show):
    show()
    seed = download(page)
    load(page, "word\ttags\nlọ\tNOUN\nomode\n")
    expect(page.locator("#status")).to_contain_text("Line 3")
    assert download(page) == seed
    decided = "word\ttags\nni\tAUX\nilé\tNOUN\nlọ\tNOUN VERB\nelsewhere\tNOUN\n"
    load(page, "\ufeff" + decided.replace("\n", "\r\n").replace("é", "e\u0301"))
    assert download(page) == decided
    page.keyboard.press("u")
    assert download(page) == seed
    load(page, '"Word" \t"Tags"\n"a ""b"" c"\t"NOUN VERB"\n')
    assert download(page) == seed + 'a "b" c\tNOUN VERB\n'


def test_decisions_belong_to_their_lexicon_and_are_never_stranded(page, show):
    show()
    other_window = page.context.new_page()
    other_window.goto(page.url)
    page.keyboard.press("2")
    expect(other_window.locator("#progress")).to_have_text("1 decision")
    show(Lexicon({**SMALL, "ni": Entry(("AUX",))}))
    expect(page.locator("#progress")).to_have_text("0 decisions")
    assert download(page, "Download them") == "word\ttags\nọmọ́\tVERB\n"
    show()
    expect(page.locator("#progress")).to_have_text("1 decision")


def test_a_browser_without_storage_says_so_and_still_downloads(page, show):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    show()
    page.keyboard.press("2")
    expect(page.locator("#unstored")).to_be_visible()
    assert download(page).endswith("ọmọ́\tVERB\n")


def test_leaving_asks_first_until_the_decisions_are_downloaded(page, show):
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.type) or dialog.accept())
    show()
    page.keyboard.press("a")
    show()
    page.keyboard.press("a")
    download(page)
    show()
    assert asked == ["beforeunload"]


def test_every_control_has_a_name_and_the_tab_key_reaches_it(page, show):
    show()
    page.keyboard.press("c")
    controls = page.locator("button:enabled:visible, input:visible, select, #list")
    page.focus("#load")
    for control in controls.all():
        expect(control).to_have_accessible_name(re.compile(r"\w"))
    page.evaluate("addEventListener('focusin', e => e.target.seen = 1)")
    for _ in range(controls.count() + 1):
        page.keyboard.press("Tab")
    assert controls.evaluate_all("all => all.slice(1).every(control => control.seen)")


def test_awkward_words_come_back_from_a_download(page, show, tmp_path):
    words = ["#", "#tag", '"', '"a"', "word", "=ka", "a,b", "|", "\\lx", "\u200c", "007"]
    show(Lexicon({word: Entry((",", "S/NP"), "inferred") for word in words}), [words])
    page.keyboard.type("a" * len(words))
    (tmp_path / "reviewed.tsv").write_text(download(page), "utf-8")
    seed = read_seed(tmp_path / "reviewed.tsv")
    assert {word: entry.tags for word, entry in seed.items()} == dict.fromkeys(words, (",", "S/NP"))


def test_markup_stays_text(page, show):
    words = ["</script><b>", "<!--<script>", "&amp;", '"', "__proto__", "{{7*7}}"]
    tag = '"><b>$&'
    show(Lexicon({word: Entry((tag,), cluster="0") for word in words}), [words])
    assert listed(page) == words
    assert page.locator("#examples td:last-child").inner_text() == " ".join(words[1:])
    page.keyboard.type("c\n")
    page.get_by_role("button", name="Clusters").click()
    assert page.locator("b").count() == 0
    assert download(page).splitlines()[1:] == [f"{word}\t{tag}" for word in words]


def test_right_to_left_examples_start_on_the_right(page, show):
    words = ["مەن", "كىتاب", "ئوقۇدۇم"]
    show(Lexicon({words[1]: Entry(("NOUN",))}), [words])
    lefts = [page.get_by_role("cell", name=word).bounding_box()["x"] for word in words]
    assert lefts == sorted(lefts, reverse=True)


def test_a_flagged_seed_word_names_the_missing_tag(page, show):
    text = [["the", f"n{i}", "will", f"v{j}", "it"] for i in range(9) for j in range(9)]
    text += [["the", "n0", "will", "v9", "it"]] * 30
    entries = {word: Entry((word[0].upper(),)) for line in text for word in line}
    show(Lexicon(entries | {"v9": Entry(("N",))}), text)
    page.select_option("[name=source]", "flagged")
    assert listed(page) == ["v9"]
    assert page.locator(".witness td:first-child").all_inner_texts() == ["the n0 will"] * 3
    expect(page.get_by_role("button", name="Add V")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("m")
    assert "v9\tN V" in download(page).splitlines()
    expect(page.locator("#flag")).to_be_hidden()


def test_a_huge_lexicon_keeps_its_seed_and_its_most_useful_guesses(page, show, monkeypatch):
    monkeypatch.setattr(contents, "MOST_GUESSES", 1)
    show()
    assert listed(page) == ["ọmọ́", "ni", "ilé"]
    expect(page.locator("header")).to_contain_text("Only the 3 most useful")
