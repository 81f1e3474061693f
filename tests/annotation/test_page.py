"""The offline page, in Chromium."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

import lexacq
from lexacq.annotation import contents
from lexacq.lexicon import Entry, Lexicon
from lexacq.seeds.merging import read_seed
from tests.annotation.pages import download, listed, load, tab, visit, word

SMALL = Lexicon(
    {
        "ni": Entry(("PART",), cluster="00"),
        "ọmọ́": Entry(("NOUN",), "inferred", 2, 0.4, {"VERB": 0.4, "NOUN": 0.6}, "10"),
        "lọ": Entry(("VERB",), "inferred", 1, 0.6, {"VERB": 1.0}, "11"),
        "omode": Entry(("NOUN",), "inferred", 1, 0.9, {"NOUN": 1.0}, "10"),
        "ilé": Entry(("NOUN",), cluster="10"),
    }
)
SMALL_TEXT = [["ọmọ́", "ni", "omode"], ["ọmọ́", "lọ", "ilé"]]
SEED = {"ni": "PART", "ilé": "NOUN"}
# What lexacq 0.1.0 called SMALL in a browser's storage.
SMALL_IDENTITY = "fbd141614ed09305"


@pytest.fixture
def show(page, tmp_path):
    def write_and_open(lexicon=SMALL, text=SMALL_TEXT, view="", on=page):
        lexacq.review(lexicon, text, output=tmp_path / "review.html")
        visit(on, tmp_path / "review.html", view)

    return write_and_open


@pytest.fixture
def seed_in(tmp_path):
    def read(text):
        (tmp_path / "download.tsv").write_text(text, "utf-8")
        return read_seed(tmp_path / "download.tsv", allow_empty=True)

    return read


@pytest.fixture
def tags(page, seed_in):
    """What a build would take from the page's download."""
    return lambda on=page: {w: " ".join(e.tags) for w, e in seed_in(download(on)).items()}


def narrow(page, name, value):
    if page.locator("#narrowing").is_hidden():
        page.click("#show-filters")
    page.select_option(f"[name={name}]", label=value)


def choice(page, tag):
    return page.locator("#choices").get_by_role("button", name=tag, exact=True)


def test_two_rounds_keep_every_correction(run, page, sample_text, sample_seed, sample_lexicon):
    run("review", "--lexicon", sample_lexicon, "--corpus", sample_text)
    visit(page, Path("review.html"))
    before = lexacq.load(sample_lexicon)
    first, second, third = listed(page)[:3]
    expect(page.locator("#examples small").first).to_contain_text("sample.txt:")
    page.keyboard.type("acintj, x\nx/the\ncDET/adv\n")
    Path("first.tsv").write_text(download(page), "utf-8")
    expected = {word: set(e.tags) for word, e in before.items() if e.source == "seed"}
    expected |= {first: set(before[first].tags), second: {"INTJ", "X"}, "the": {"DET", "ADV"}}
    quick = {"clusters": 50, "refine": "none"}
    after = lexacq.build(sample_text, "first.tsv", output="lexicon.tsv", **quick)
    assert {w: {*e.tags} for w, e in after.items() if e.source == "seed"} == expected
    assert third not in after

    run("review", "--lexicon", "lexicon.tsv", "--corpus", sample_text)
    visit(page, Path("review.html"))
    page.keyboard.type("/the\ncdet\n")
    load(page, Path("first.tsv").read_text("utf-8"))
    expect(page.locator("#status")).to_contain_text("Loaded 0 new")
    expect(page.locator("#disputed")).to_be_hidden()
    Path("second.tsv").write_text(download(page), "utf-8")
    seed = read_seed(["second.tsv", "first.tsv", sample_seed])
    assert {word: {*entry.tags} for word, entry in seed.items()} == expected | {"the": {"DET"}}


def test_accuracy_is_one_answer(page, show, sample_lexicon):
    record = lexacq.load(sample_lexicon).record
    wild = replace(record.hypothesis.chosen, bound=1.3)
    record = replace(record, hypothesis=replace(record.hypothesis, chosen=wild), guarantee=None)
    show(replace(SMALL, record=record), view="accuracy")
    expect(page.locator("#verdict")).to_contain_text(
        f"About {record.quality.accuracy:.0%} of the 3"
    )
    expect(page.locator("#curve")).to_be_hidden()
    page.get_by_text("The first stage alone").click()
    expect(page.locator("#choice")).to_contain_text(record.hypothesis.description)
    assert "130" not in page.inner_text("#accuracy")
    show(Lexicon({"ni": SMALL["ni"]}, record), view="accuracy")
    expect(page.locator("#verdict")).to_contain_text("no guesses")
    show(view="accuracy")
    expect(page.locator("#basis")).to_contain_text("without its run record")


def test_searching_and_filtering(page, show):
    show()
    assert listed(page) == ["ọmọ́", "lọ", "omode", "ni", "ilé"]
    assert page.locator("#likely button").all_text_contents() == ["1NOUN60%", "2VERB40%"]
    expect(page.locator("#alike button").first).to_have_text("ilé")
    for name, value, words in [
        ("tag", "NOUN", ["ọmọ́", "omode", "ilé"]),
        ("source", "Known", ["ni", "ilé"]),
        ("confidence", "50% to 79%", ["lọ"]),
        ("order", "Alphabetical", ["ilé", "lọ", "ni", "ọmọ́", "omode"]),
    ]:
        narrow(page, name, value)
        assert listed(page) == words
        page.click("#clear")
    page.fill("[name=search]", "OMO")
    assert listed(page) == ["ọmọ́", "omode"]
    page.fill("[name=search]", "zzz")
    page.get_by_role("button", name="Show all words").click()
    assert len(listed(page)) == 5


def test_a_filter_follows_decisions_and_leaves_the_keys_alone(page, show):
    show()
    theirs = download(page).splitlines()[0] + "\n"
    theirs += "omode\tADJ\tcorrected\t\tB\t2027-01-04T10:00:00Z" + "\t" * 9 + "\n"
    narrow(page, "decision", "To do")
    page.focus("[name=decision]")
    page.keyboard.press("a")
    expect(page.locator("#found")).to_have_text("4 words")
    assert word(page) == "lọ"
    narrow(page, "decision", "Done")
    load(page, theirs)
    expect(page.locator("#found")).to_have_text("2 words")


def test_overviews_follow_corrections_and_back_keeps_the_place(page, show):
    show(view="clusters")
    tab(page, "Words")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("cverb adj\n")
    page.locator("#alike button").first.click()
    assert word(page) == "ilé"
    page.go_back()
    expect(page.locator("#word")).to_have_text("omode")
    assert len(listed(page)) == 5
    tab(page, "Clusters")
    expect(page.get_by_role("img", name="VERB 50%, ADJ 50%")).to_be_visible()
    page.get_by_role("button", name="of cluster 10").click()
    assert listed(page) == ["ọmọ́", "omode", "ilé"]
    page.go_back()
    expect(page.locator("#clusters")).to_be_visible()
    tab(page, "Tags")
    page.get_by_role("button", name="2 guessed as NOUN").click()
    assert listed(page) == ["ọmọ́", "omode"]


def test_what_is_chosen_is_what_is_saved(page, show, tags):
    show()
    choice(page, "ADJ").click()
    page.click("#accept")
    for tag in "VERB", "ADV", "AUX":
        choice(page, tag).click()
    page.keyboard.press("Enter")
    page.keyboard.type("cNOUN?\n")
    expect(page.locator("#problem")).to_contain_text("not a tag")
    page.fill("#typed", "Verbal noun")
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("No word has the tag Verbal_noun")
    page.keyboard.press("Enter")
    assert tags() == SEED | {"ọmọ́": "NOUN ADJ", "lọ": "ADV AUX", "omode": "Verbal_noun"}


@pytest.mark.parametrize("control", ["#accept", "#likely button", "#typo"])
def test_a_double_click_decides_one_word(page, show, control):
    show()
    page.locator(control).first.dblclick()
    assert word(page) == "lọ"


def test_usual_tags_examples_notes_lemmas_and_features(page, show, seed_in):
    entry = replace(SMALL["ọmọ́"], lemma="ọmọ", features="Number=Sing")
    show(Lexicon({**SMALL, "ọmọ́": entry, "lọ": replace(SMALL["lọ"], lemma="lọ́")}))
    expect(page.locator("#facts")).to_contain_text("lemma ọmọ · Number=Sing")
    page.get_by_label("Tag of example 2").select_option("VERB")
    page.get_by_role("button", name="Usually VERB").click()
    page.keyboard.type("lmọ")
    page.fill("#features", "plural")
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("Case=Nom")
    page.fill("#features", "Number = Plur")
    page.fill("#note", "asked\tAdé")
    page.keyboard.type("\nans?\n")
    seed = seed_in(download(page))
    said = seed["ọmọ́"]
    assert (said.tags, said.usual, said.uses) == (("NOUN", "VERB"), "VERB", {"VERB": 1})
    assert {(one.lemma, one.features) for one in said.analyses} == {("mọ", "Number=Plur")}
    assert not seed["lọ"].analyses  # accepting tags does not confirm a guessed lemma
    assert {one.note for one in seed.origin.decisions} == {"", "asked Adé", "s?"}

    page.keyboard.type("/ọmọ́\n")
    page.get_by_role("button", name="Usually VERB").click()
    page.click("#accept")
    assert seed_in(download(page))["ọmọ́"].usual == ""
    page.keyboard.press("u")
    assert seed_in(download(page))["ọmọ́"].usual == "VERB"


def test_undo_and_redo(page, show, tags):
    show()
    page.keyboard.type("2aa")
    # The U key of an Arabic layout, pressed and then held.
    for repeat in (False, True, True):
        page.dispatch_event("#list", "keydown", {"key": "ۇ", "code": "KeyU", "repeat": repeat})
    assert word(page) == "omode"
    page.keyboard.press("u")
    page.keyboard.press("Shift+U")
    assert "omode" not in download(page)
    assert tags() == SEED | {"ọmọ́": "VERB", "lọ": "VERB"}
    # Decisions that have been downloaded are undone by later ones.
    page.keyboard.type("/ni\ncaux\n")
    download(page)
    page.keyboard.type("uu")
    assert tags() == SEED | {"ọmọ́": "VERB"}
    page.keyboard.press("Shift+U")
    page.keyboard.press("Shift+U")
    assert tags() == SEED | {"ọmọ́": "VERB", "lọ": "VERB", "ni": "AUX"}
    page.keyboard.press("Delete")
    assert tags()["ni"] == "PART"


def test_undo_leaves_another_windows_later_decision(page, show, tags):
    show()
    visit(other := page.context.new_page(), page.url)
    page.keyboard.press("2")
    expect(other.locator("#progress")).to_have_text("1 decision")
    other.keyboard.type("cadj\n")
    expect(page.get_by_role("option").first).to_contain_text("ADJ")
    page.keyboard.press("u")
    expect(page.locator("#status")).to_contain_text("A later decision")
    assert tags()["ọmọ́"] == "ADJ"


def test_two_reviewers_settle_a_disagreement(new_page, page, show, tmp_path):
    text = [["the", f"n{i}", "will", f"v{j}", "it"] for i in range(9) for j in range(9)]
    text += [["the", "n0", "will", "v9", "it"]] * 30
    entries = {word: Entry((word[0].upper(),)) for line in text for word in line}
    theirs = new_page()
    for window, name, key in (theirs, "Ben", "a"), (page, "Awa", "m"):
        show(Lexicon(entries | {"v9": Entry(("N",))}), text, on=window)
        window.click("#open-files")
        window.fill("#by", name)
        window.keyboard.press("Escape")
        narrow(window, "source", "Flagged")
        assert listed(window) == ["v9"]
        expect(window.locator(".witness")).to_have_count(3)
        window.keyboard.press(key)
    (ben := tmp_path / "ben.tsv").write_text(download(theirs), "utf-8")
    load(page, ben.read_text("utf-8"))
    visit(page, page.url)
    page.get_by_role("button", name="Settle").click()
    assert page.locator("#dispute button").all_inner_texts() == ["Awa: N V", "Ben: N"]
    page.get_by_role("button", name="Awa:").click()
    expect(page.locator("#disputed")).to_be_hidden()
    (awa := tmp_path / "awa.tsv").write_text(download(page), "utf-8")
    seed = read_seed([awa, ben])
    assert (seed["v9"].tags, seed.origin.disagreements) == (("N", "V"), ())


def test_files_that_are_faulty_foreign_or_from_0_1_0(page, show, tags):
    show()
    for text, problem in [
        ("word\ttags\nlọ\tNOUN\nomode\n", "Line 3"),
        ("word\ttags\tcount\nlọ\tNOUN\t3\n", "not a file of decisions"),
        ("word\ttags\tdecision\ttime\nlọ\tX\taccepted\tnoon\n", "time"),
        ("word\ttags\nni\tX\nci\tNOUN\ncath\tNOUN\n.\tX\n,\tX\n", "another language"),
    ]:
        load(page, text)
        expect(page.locator("#status")).to_contain_text(problem)
    assert tags() == SEED
    page.keyboard.press("2")
    old = '"Word"\t"Tags"\nni\tAUX\nilé\tNOUN\nlọ\tNOUN VERB\nọmọ́\tADJ\nelsewhere\tNOUN\n'
    load(page, "\ufeff" + old.replace("\n", "\r\n").replace("é", "e\u0301"), "old.tsv")
    assert tags() == SEED | {"ọmọ́": "VERB", "lọ": "NOUN VERB", "elsewhere": "NOUN"}
    expect(page.locator("#disputed")).to_contain_text("2 words")


def test_decisions_that_0_1_0_left_in_the_browser(page, show, tags):
    show()
    page.evaluate(
        """(identity) => {
            localStorage.setItem(`lexacq/1/${identity}/word/lọ`, "NOUN VERB");
            localStorage.setItem(`lexacq/1/${identity}/word/ni`, "AUX");
            localStorage.setItem(`lexacq/1/pending/${location.pathname}/${identity}`, "");
        }""",
        SMALL_IDENTITY,
    )
    expected = SEED | {"lọ": "NOUN VERB", "ni": "AUX"}
    show(Lexicon({**SMALL, "omode": Entry(("ADJ",), "inferred")}))
    expect(page.locator("#progress")).to_have_text("0 decisions")
    page.get_by_role("button", name="Bring them in").click()
    assert tags() == expected
    show()
    assert tags() == expected
    page.keyboard.type("/lọ\n1")
    show()
    assert tags() == expected | {"lọ": "VERB"}


def test_work_is_never_stranded_by_a_rebuild(page, show, seed_in):
    show()
    page.keyboard.press("2")
    show(Lexicon({**SMALL, "ni": Entry(("AUX",))}))
    assert seed_in(download(page, "#rescue"))["ọmọ́"].tags == ("VERB",)
    expect(page.locator("#stranded")).to_be_hidden()


def test_a_browser_without_storage_says_so_and_still_downloads(page, show, tags):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    show()
    page.keyboard.press("2")
    expect(page.locator("#trouble")).to_contain_text("cannot store")
    assert tags()["ọmọ́"] == "VERB"


def test_leaving_asks_first_until_the_decisions_are_downloaded(page, show):
    asked = []
    page.context.on("dialog", lambda dialog: asked.append(dialog.type))
    show()
    page.keyboard.press("a")
    show()
    page.click("#word")  # a browser asks only of a page that has been touched
    show()
    download(page)
    show()
    assert asked == ["beforeunload"] * 2


def test_a_group_accepts_all_but_the_struck_words(page, show, tags):
    show(view="groups")
    assert page.locator("#tiles strong").all_text_contents() == ["omode", "ọmọ́"]
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    expect(page.locator("#accept-group")).to_have_text("Accept all 1 as VERB")
    page.keyboard.press("u")
    expect(page.locator("#accept-group")).to_have_text("Accept the other 1 as NOUN")
    page.dblclick("#accept-group")
    assert tags() == SEED | {"omode": "NOUN"}
    tab(page, "One by one")
    expect(page.locator("#title")).to_contain_text(re.compile(r"ọmọ́\s+struck out as NOUN"))


@pytest.mark.parametrize("view", ["words", "ask", "groups"])
def test_every_control_has_a_name_and_the_tab_key_reaches_it(page, show, view):
    show(view=view)
    controls = page.locator(":is(a, button:enabled, input, select, #list):visible")
    assert not re.search(
        r"- (button|textbox|combobox|link)(:|$)", page.locator("body").aria_snapshot(), re.M
    )
    page.evaluate("addEventListener('focusin', e => e.target.seen = 1)")
    for _ in range(controls.count() + 6):
        page.keyboard.press("Tab")
    assert controls.evaluate_all("all => all.every(one => one.seen || one.tabIndex < 0)")


def test_awkward_words_and_markup_stay_text(page, show, tags):
    words = ["#tag", '"', '"a"', "word", "=ka", "a,b", "|", "\\lx", "\u200c", "007", "&amp;"]
    words += ["</script><b>", "<!--<script>", "__proto__", "{{7*7}}"]
    entry = Entry((",", "S/NP", '"><b>$&'), "inferred", cluster="0")
    show(Lexicon(dict.fromkeys(words, entry)), [words])
    assert sorted(listed(page)) == sorted(words)
    page.keyboard.type("a" * len(words))
    tab(page, "Clusters")
    assert page.locator("b").count() == 0
    assert tags() == dict.fromkeys(words, " ".join(entry.tags))


@pytest.mark.parametrize("size", [(390, 760), (640, 360), (1280, 720)])
def test_examples_are_whole_and_the_next_word_is_in_the_same_place(new_page, show, size):
    words = ["مەن", "New", "York", "كىتابلىرىمىزدىكىلەرنىڭ", "ئوقۇدۇم"]
    page = new_page(viewport={"width": size[0], "height": size[1]}, has_touch=True)
    lexicon = Lexicon({one: Entry(("NOUN",), "inferred") for one in words})
    show(lexicon, [words + words[3:] * 4], view="ask", on=page)
    lefts = page.locator("#examples p").first.evaluate(
        """(p) => ["New", "York"].map((word) => {
            const text = [...p.childNodes].find((node) => node.data?.includes(word));
            const range = new Range();
            range.setStart(text, text.data.indexOf(word));
            range.setEnd(text, text.data.indexOf(word) + word.length);
            return range.getBoundingClientRect().left;
        })"""
    )
    assert lefts == sorted(lefts)
    wider = "all => all.filter(one => one.scrollWidth > one.clientWidth + 1).length"
    assert not page.locator("html, #evidence, #examples p").evaluate_all(wider)
    before, first = page.locator("#accept").bounding_box(), word(page)
    for _ in range(2):
        page.touchscreen.tap(before["x"] + 9, before["y"] + 9)
    expect(page.locator("#progress")).to_have_text("1 decision")
    assert word(page) != first
    assert page.locator("#accept").bounding_box() == before
    for part in "#word", "#examples li >> nth=0", "#accept":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)


def test_a_huge_lexicon_keeps_its_seed_and_its_most_useful_guesses(page, show, monkeypatch):
    monkeypatch.setattr(contents, "MOST_GUESSES", 1)
    show()
    assert listed(page) == ["ọmọ́", "ni", "ilé"]
    expect(page.locator("#status")).to_contain_text("leaves out the 2 guesses")
