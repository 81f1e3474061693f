"""The page's modules that need no page, against what Python does with the same input."""

import pytest

import lexacq
from lexacq.annotation.tagsets import UNIVERSAL, offered_tags, read_tags
from lexacq.lexicon import UNIVERSAL_TAGS
from tests.annotation.pages import visit
from tests.conftest import read_cases

MERGE = """async (files) => {
    const { parseRows } = await import("lexacq/decisions-file.js");
    const { keyOf, settle } = await import("lexacq/merging.js");
    const [rows, decisions] = [[], new Map()];
    files.forEach((text, source) => {
        for (const row of parseRows(text)) {
            if (!row.time) rows.push({ ...row, holders: [source] });
            else decisions.set(keyOf(row), {
                ...row, holders: [...(decisions.get(keyOf(row))?.holders ?? []), source] });
        }
    });
    return [...new Set([...rows, ...decisions.values()].map((row) => row.word))].map((word) => {
        const own = (all) => [...all].filter((row) => row.word === word);
        const { tags, taken, others } = settle(own(rows), own(decisions.values()));
        const none = taken?.decision === "rejected" ? "rejected" : "guess";
        return [word, tags.length ? tags : [none], others.length > 0];
    });
}"""
READ = """async ([text, known]) =>
    (await import("lexacq/typed-tags.js")).readTags(text, new Map(Object.entries(known)))"""
OWN = dict.fromkeys(["N", "NP", "V", "S/NP", ",", "Proper_noun"], "")


@pytest.fixture(scope="module")
def modules(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "review.html"
    lexacq.review({"a": "X"}, [["a"]], output=path)
    with browser.new_context() as context:
        visit(page := context.new_page(), path)
        yield page


@pytest.mark.parametrize("case", read_cases("merging.json"))
def test_merging(modules, case):
    columns = "word", "tags", "decision", "was", "by", "time", "note"
    tables = ([columns, *([r.get(c, "") for c in columns] for r in rows)] for rows in case["files"])
    found = modules.evaluate(MERGE, ["".join("\t".join(r) + "\n" for r in t) for t in tables])
    expected = {word: sorted(result.split()) for word, result in case["result"].items()}
    assert {word: sorted(tags) for word, tags, _ in found} == expected
    assert {word for word, _, disputed in found if disputed} == set(case["disagreements"])


@pytest.mark.parametrize(
    ("typed", "known", "tags", "new"),
    [
        ("NOUN or VERB", UNIVERSAL, "NOUN VERB", ""),
        ("noun, verb; adj/adv", UNIVERSAL, "NOUN VERB ADJ ADV", ""),
        ("NOUN،VERB\u200f", UNIVERSAL, "NOUN VERB", ""),
        ("Proper noun", UNIVERSAL, "PROPN", ""),
        ("no v", UNIVERSAL, "NOUN VERB", ""),
        ("Verbal noun", UNIVERSAL, "Verbal_noun", "Verbal_noun"),
        ("NUON VERB", UNIVERSAL, "NUON VERB", "NUON"),
        ("proper noun and n", OWN, "Proper_noun N", ""),
        ("s/np , n/v", OWN, "S/NP , N V", ""),
    ],
)
def test_typed_tags(modules, typed, known, tags, new):
    found = modules.evaluate(READ, [typed, known])
    assert found == {"tags": tags.split(), "fresh": new.split(), "problem": ""}


@pytest.mark.parametrize("typed", ["NOUN?", "?", "?VERB", "NOUN ?", "-", "n/a", "(NOUN)", "ad"])
def test_a_doubt_is_no_tag(modules, typed):
    assert modules.evaluate(READ, [typed, UNIVERSAL])["problem"]


def test_the_tags_on_offer(tmp_path):
    assert offered_tags({}, []).keys() == offered_tags({}, ["NOUN"]).keys() == UNIVERSAL_TAGS
    assert list(offered_tags({}, ["N", "X"])) == ["N", "X"]
    path = tmp_path / "tags.txt"
    path.write_bytes("\ufeffv a verb\r\n\r\nProper noun\ta name\r\nideo\r\n".encode())
    own = {"v": "a verb", "Proper_noun": "a name", "ideo": ""}
    assert offered_tags(read_tags(path), ["n", "v"]) == own | {"n": ""}
    path.write_bytes("v\tverbe transitif, à objet".encode("cp1252"))
    with pytest.raises(lexacq.InputError, match="UTF-8"):
        read_tags(path)
