"""The rule by which sources become one seed, and whole histories of reviewing under it."""

import os
import shutil
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexacq import Entry, export, load
from lexacq.evidence import AT_RANDOM, Analysis, Decision, timestamp
from lexacq.seeds.decision_files import append_decisions, format_download
from lexacq.seeds.history import standings
from lexacq.seeds.merging import read_seed
from lexacq.seeds.seed import seed_of
from lexacq.storage.lexicons import save
from tests.conftest import read_cases
from tests.examples import guessed, tags_of

START = datetime(2027, 1, 4, 10, tzinfo=UTC)


def at(minute):
    return timestamp(START + timedelta(minutes=minute))


def log(path, *decisions):
    append_decisions(path, decisions)
    return path


@pytest.mark.parametrize("case", read_cases("merging.json"))
def test_cases(case, tmp_path):
    columns = "word", "tags", "decision", "was", "by", "time", "note"
    paths = [tmp_path / f"{number}.tsv" for number in range(len(case["files"]))]
    for path, rows in zip(paths, case["files"], strict=True):
        table = [columns, *([row.get(name, "") for name in columns] for row in rows)]
        path.write_text("".join("\t".join(row) + "\n" for row in table), "utf-8")
    seed = read_seed(paths, allow_empty=True)
    rejected = {word for word, one in standings(seed.origin.decisions).items() if one.is_rejected}
    for word, result in case["result"].items():
        assert (word in rejected) == (result == "rejected")
        tags = None if result in ("guess", "rejected") else sorted(result.split())
        assert tags_of(seed).get(word) == tags
    named = {line.split("”")[0][1:] for line in seed.origin.disagreements}
    assert named == set(case["disagreements"])


def test_a_disagreement_is_named_with_both_answers(tmp_path, caplog):
    awa = log(tmp_path / "a.tsv", Decision("run", ("VERB",), by="Awa", time=at(0)))
    ben = log(tmp_path / "b.tsv", Decision("run", (), "rejected", by="Ben", time=at(1)))
    read_seed([{"dog": "NOUN"}, ben, awa])
    assert "“run”: rejected (by Ben), not VERB (by Awa)" in caplog.text


def test_a_typed_row_that_overruled_a_decision_stands_in_the_next_round(tmp_path):
    old = log(tmp_path / "old.tsv", Decision("run", ("VERB",), time=at(0)))
    save(guessed(read_seed([old, {"run": "ADJ"}])), built := tmp_path / "lexicon.tsv")
    assert read_seed([built, old])["run"].tags == ("ADJ",)
    newer = log(tmp_path / "new.tsv", Decision("run", ("NOUN",), time=at(1)))
    assert read_seed([newer, built])["run"].tags == ("NOUN",)


@pytest.fixture(params=["lexicon", "json", "download", "memory"])
def returned(request, tmp_path):
    """Send a seed out in one of the files that carry all of it."""

    def send(seed, name="out"):
        lexicon, path = guessed(seed), tmp_path / f"{name}.tsv"
        if request.param == "lexicon":
            save(lexicon, path)
        elif request.param == "json":
            export(lexicon, format="json", output=(path := path.with_suffix(".json")))
        elif request.param == "download":
            path.write_text(format_download(seed_of(lexicon)), "utf-8")
        return lexicon if request.param == "memory" else path

    return send


def treebank(path, *tokens):
    rows = (f"{n}\t{w}\t{w}\t{tag}\t_\tA=b\t_\t_\t_\t_\n" for n, (w, tag) in enumerate(tokens, 1))
    path.write_text("".join(rows), "utf-8")
    return path


def test_all_evidence_comes_back_and_no_text_counts_twice(tmp_path, returned):
    first = treebank(tmp_path / "a.conllu", ("can", "AUX"), ("can", "AUX"), ("can", "NOUN"))
    second = treebank(tmp_path / "b.conllu", ("can", "VERB"))
    (table := tmp_path / "t.csv").write_text("headword,tags,usual\nrun,NOUN VERB,VERB\n", "utf-8")
    drawn = log(tmp_path / "log.tsv", Decision("cat", (), "skipped", time=at(0), chosen=AT_RANDOM))
    seed = read_seed([first, table, drawn])
    back = returned(seed)
    assert read_seed(back) == read_seed([first, back, back]) == read_seed([back, first]) == seed
    assert read_seed(back).origin.sample == ("cat",)
    can = read_seed([back, second])["can"]
    assert (can.uses, can.listed) == ({"AUX": 2, "NOUN": 1, "VERB": 1}, False)
    assert (load(back)["can"].listed, load(back).evidence["can"]) == (False, seed["can"])


def test_examples_count_once_and_can_be_taken_back(tmp_path, returned):
    def example(word, tag, place, minute):
        return Decision(word, (tag,) if tag else (), "example", time=at(minute), place=place)

    path = log(tmp_path / "log.tsv", example("run", "VERB", "1", 0), example("cat", "NOUN", "2", 1))
    back = returned(read_seed([{"run": "NOUN VERB"}, path]))
    seed = read_seed([back, path])
    assert (seed["run"].uses, seed["run"].listed) == ({"VERB": 1}, True)
    assert (seed["cat"].uses, seed["cat"].listed) == ({"NOUN": 1}, False)
    seed = read_seed([log(path, example("run", "NOUN", "1", 2), example("cat", "", "2", 3)), back])
    assert (list(seed), seed["run"].uses) == (["run"], {"NOUN": 1})


@pytest.mark.parametrize("names", [{"N": "V", "V": "N"}, {"N": "V", "V": "A"}])
def test_a_tag_map_renames_once(returned, names):
    typed = {"dog": "N", "run": "V"}
    mapped = read_seed(typed, tag_map=names)
    back = returned(mapped)
    assert read_seed([typed, back], tag_map=names) == read_seed(back, tag_map=names) == mapped
    assert read_seed(returned(read_seed(typed), "unmapped"), tag_map=names) == mapped


def test_a_log_is_renamed_only_if_it_has_the_old_tags(tmp_path):
    names, typed = {"N": "V", "V": "A"}, {"dog": "N"}
    path = log(tmp_path / "log.tsv", Decision("cat", ("V",), time=at(0)))
    assert read_seed([typed, path], tag_map=names)["cat"].tags == ("V",)
    log(path, Decision("cow", ("N",), time=at(1)))
    assert read_seed([typed, path], tag_map=names)["cat"].tags == ("A",)


def test_a_lemma_that_was_corrected_replaces_the_seed_s(tmp_path):
    text = treebank(tmp_path / "a.conllu", ("ran", "VERB"))
    path = log(tmp_path / "log.tsv", Decision("ran", (), "amended", time=at(0), lemma="run"))
    assert read_seed([path, text])["ran"].analyses == (Analysis("VERB", "run", "A=b"),)


WORDS = "the", "dog", "cat", "run", "teh"
SEED = {"the": "DET", "dog": "NOUN", "a": "DET", "cow": "NOUN", "eat": "VERB"}
ANSWERS = ("NOUN",), ("VERB",), ("NOUN", "VERB"), "accepted", "rejected", "withdrawn"
STEPS = st.tuples(
    st.sampled_from(["page", "page", "download", "sheet", "edit", "rebuild", "rebuild"]),
    st.sampled_from(["Awa", "Ben"]),
    st.sampled_from(WORDS),
    st.sampled_from(ANSWERS),
    st.randoms(use_true_random=False),
)


class Project:
    """Two reviewers, who each work from some build that may be out of date."""

    def __init__(self, folder):
        self.folder, self.minute, self.latest = folder, 0, {}
        self.files = []  # all that reviewers have handed in
        self.builds = [guessed(read_seed(SEED), WORDS)]
        self.pages = {}  # each reviewer's build, and their decisions on it

    def name(self, suffix):
        self.minute += 1
        return self.folder / f"{self.minute}{suffix}"

    def hand_in(self, path):
        moment = (START + timedelta(minutes=self.minute)).timestamp()
        os.utime(path, (moment, moment))
        self.files.append(path)

    def decide(self, lexicon, word, answer, by):
        """The decision that `answer` is on what `lexicon` shows, which becomes the latest."""
        entry = lexicon.get(word, Entry(("NOUN",), "inferred"))
        tags = {"accepted": entry.tags, "rejected": (), "withdrawn": ()}.get(answer, answer)
        kind = answer if isinstance(answer, str) else "corrected"
        self.latest[word] = sorted(tags) or kind
        was = entry.tags if entry.source == "seed" else ()
        return Decision(word, tags, kind, was, by, at(self.minute))

    def page(self, by, word, answer, random):
        self.minute += 1
        lexicon, made = self.pages.setdefault(by, (random.choice(self.builds), []))
        made.append(self.decide(lexicon, word, answer, by))

    def download(self, by, word, answer, random):
        if by in self.pages:
            lexicon, made = self.pages[by] if word == "dog" else self.pages.pop(by)
            (path := self.name(".tsv")).write_text(format_download(seed_of(lexicon)), "utf-8")
            self.hand_in(log(path, *made))

    def sheet(self, by, word, answer, random):
        if word not in (lexicon := random.choice(self.builds)) or answer == "withdrawn":
            return
        export(lexicon, format="xlsx", output=(path := self.name(".xlsx")))
        book = openpyxl.load_workbook(path)
        row = next(row for row in book.active.rows if row[0].value == word)
        decision = self.decide(lexicon, word, answer, by)
        place, text = (2, "yes") if answer == "accepted" else (3, " ".join(decision.tags) or answer)
        row[place].value = text
        book.properties.modified = START.replace(tzinfo=None) + timedelta(minutes=self.minute)
        with path.open("wb") as file:
            openpyxl.writer.excel.ExcelWriter(book, ZipFile(file, "w")).save()
        self.hand_in(path)

    def edit(self, by, word, answer, random):
        lexicon = random.choice(self.builds)
        if word not in lexicon or isinstance(answer, str) or {*answer} == {*lexicon[word].tags}:
            return
        save(lexicon, path := self.name(".tsv"))
        self.decide(lexicon, word, answer, by)
        old = f"\n{word}\t{' '.join(lexicon[word].tags)}\t"
        text = path.read_text("utf-8").replace(old, f"\n{word}\t{' '.join(answer)}\t")
        path.write_text(text, "utf-8")
        self.hand_in(path)

    def rebuild(self, by, word, answer, random):
        """Build from some of the files, and let the lexicon stand in for some of those."""
        used = random.sample(self.files, random.randint(0, len(self.files)))
        save(guessed(self.merged(used, random), WORDS), path := self.name(".tsv"))
        self.builds.append(load(path))
        dropped = used[: random.randint(0, len(used))]
        self.files = [*(one for one in self.files if one not in dropped), path]

    def merged(self, files, random):
        sources = [SEED, *files]
        random.shuffle(sources)
        return read_seed(sources)


@settings(max_examples=50)
@given(st.lists(STEPS, min_size=4, max_size=14), st.randoms(use_true_random=False))
def test_each_word_ends_with_its_latest_decision(tmp_path_factory, steps, random):
    project = Project(folder := tmp_path_factory.mktemp("history"))
    for step, *arguments in [*steps, *(("download", by, "", "", random) for by in ("Awa", "Ben"))]:
        getattr(project, step)(*arguments)
    lexicon = guessed(project.merged(project.files, random), WORDS)
    expected = {word: [tags] for word, tags in SEED.items()} | project.latest
    assert tags_of(seed_of(lexicon)) == {w: t for w, t in expected.items() if isinstance(t, list)}
    assert set(WORDS) - set(lexicon) == {w for w, kind in expected.items() if kind == "rejected"}
    shutil.rmtree(folder)
