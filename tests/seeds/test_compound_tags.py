import pytest

import lexacq
from lexacq.corpus import read_corpus
from lexacq.options import TokenizerSettings
from lexacq.seeds.matching import match_seed
from lexacq.seeds.merging import read_seed

FEATURES = ["NN|UTR|SIN", "NN|NEU|PLU", "VB|PRS", "AB"]


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "seed.tsv").write_text(text, encoding="utf-8")
        seed = read_seed(tmp_path / "seed.tsv", **options)
        return {word: " ".join(entry.tags) for word, entry in seed.items()}

    return read


def test_a_category_of_two_words_is_one_tag(read):
    text = "Awa\tProper Noun\ndem\tIntransitive verb, Noun\nxale\tNoun\nnit\tNoun Verb\n"
    assert read(text, tag_map={"Proper Noun": "Name"}) == {
        "Awa": "Name",
        "dem": "Intransitive_verb Noun",
        "xale": "Noun",
        "nit": "Noun Verb",
    }
    assert read("can\tAuxiliary\nhave\tAuxiliary Verb\ngo\tVerb\n")["have"] == "Auxiliary Verb"


def test_what_may_be_a_name_in_another_language_is_reported(read, caplog):
    read("word\ttags\neu\tPronome Pessoal\ncasa\tNome Verbo\nmar\tNome\nir\tVerbo\n")
    assert "several tags: “Pronome Pessoal”. " in caplog.text


@pytest.mark.parametrize("cell", ["N and V", "N & V", "N + V", "N، V", "N、V", "N V # or not"])
def test_joiners_and_comments_are_not_tags(read, cell):
    assert read(f"dog\tN\nrun\t{cell}\ngo\tV\n") == {"dog": "N", "run": "N V", "go": "V"}


def test_a_hash_among_tags_is_a_tag(read):
    assert read("one\tCD\nlb\tNN # CD\n")["lb"] == "NN # CD"


def test_the_rest_of_a_phrase_is_reported_as_a_slip(caplog):
    seed = read_seed({"ice": "cream NOUN", "dog": "NOUN", "cat": "NOUN"})
    match_seed(seed, read_corpus([list(seed)], tokenizer=TokenizerSettings()))
    assert "slips: cream (of “ice”)." in caplog.text


def test_a_task_keeps_tags_that_hold_bars(tmp_path):
    tagged = [[(f"w{n}", FEATURES[n % 4]) for n in range(60)]]
    task = lexacq.split(tagged, seed_size=40, output=tmp_path / "task")
    assert set(lexacq.load(task.seed).tags) == set(FEATURES)


def test_bars_between_tags_still_divide_them_in_a_long_list(read):
    seed = read("dog\tNN\ngo\tVB\n" + "".join(f"w{n}\tNN|VB\n" for n in range(30)))
    assert seed["w7"] == "NN VB"


@pytest.mark.parametrize("tag", ["NN|UTR", "S/NP"])
def test_a_correction_may_name_any_tag_of_the_lexicon(read, tag):
    rows = [f"w{n}\t{t}\tinferred\t{t}=1.0000\t\n" for n, t in enumerate([tag, "S", "NP"])]
    header = "word\ttags\tsource\tprobabilities\tcorrection\n"
    text = "".join([header, *rows, f"d\tS\tinferred\tS=1.0000\t{tag} NP"])
    assert read(text) == {"d": f"{tag} NP"}
