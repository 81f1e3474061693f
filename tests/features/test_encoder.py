"""An encoder's vectors, with a real small model. Without the `encoder` extra these are skipped."""

import json
import shutil

import numpy as np
import pytest

import lexacq
from lexacq.corpus import read_corpus
from lexacq.errors import InputError
from lexacq.features.encoder import Encoder
from lexacq.options import TokenizerSettings
from lexacq.support import threads
from tests.conftest import ROOT

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SENTENCES = [["The", "dog", "barks", "unforgivably", "."], [], ["Dogs", "bark"], ["Yes"]]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXACQ_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="module")
def encoder():
    return Encoder(MODEL)


@pytest.fixture
def folder(encoder, tmp_path):
    return shutil.copytree(encoder._folder, tmp_path / "my model")


def counted(sentences):
    return read_corpus(sentences, tokenizer=TokenizerSettings("whitespace"))


def test_vectors_are_those_of_the_whole_model_on_each_sentence_alone(encoder):
    tokenizer = transformers.AutoTokenizer.from_pretrained(encoder._folder)
    model, expected = transformers.AutoModel.from_pretrained(encoder._folder), []
    for words in filter(None, SENTENCES):
        cut = tokenizer(words, is_split_into_words=True, return_tensors="pt")
        layers = model(**cut, output_hidden_states=True).hidden_states
        pieces = ((layers[2] + layers[3]) / 2)[0].detach().numpy()
        expected += [pieces[np.array(cut.word_ids()) == i].mean(axis=0) for i in range(len(words))]
    np.testing.assert_allclose(encoder.token_vectors(SENTENCES), expected, atol=1e-4)


def test_every_token_of_a_sentence_longer_than_the_model_has_a_vector(encoder):
    vectors = encoder.token_vectors([["cat", "unforgivably"] * 300, ["cat"]])
    assert len(vectors) == 601
    nearer = np.linalg.norm(vectors - vectors[0], axis=1) < np.linalg.norm(
        vectors - vectors[1], axis=1
    )
    assert nearer.tolist() == [True, False] * 300 + [True]


def test_a_token_with_no_pieces_gets_zeros_and_shifts_no_other(encoder):
    found = encoder.token_vectors([["\xad"], ["a", "\xad", "dog"]])
    assert not found[[0, 2]].any()
    np.testing.assert_allclose(found[[1, 3]], encoder.token_vectors([["a", "dog"]]), atol=1e-4)


def test_the_models_own_marks_are_read_as_text(encoder):
    [marked] = encoder.token_vectors([["[SEP]"]])
    apart = encoder.token_vectors([["[", "SEP", "]"]])
    np.testing.assert_allclose(marked, apart.mean(axis=0), atol=1e-4)


def test_jobs_change_nothing(encoder):
    lines = (ROOT / "corpora/sample.txt").read_text("utf-8").splitlines()[:150]
    found = []
    for jobs in 1, 2:
        with threads.limit(jobs):
            found.append(encoder.token_vectors([line.split() for line in lines]))
    assert np.array_equal(*found)


def test_a_text_is_encoded_once_and_again_if_it_changes(encoder):
    reports = []
    first = encoder.word_vectors(counted(SENTENCES), lambda *report: reports.append(report))
    assert reports[-1][1:] == (8, 8)
    later = Encoder(MODEL)
    assert np.array_equal(later.word_vectors(counted(SENTENCES)), first)
    assert "_network" not in vars(later)
    other_order = [SENTENCES[0][::-1], *SENTENCES[1:]]
    assert not np.allclose(encoder.word_vectors(counted(other_order)), first, atol=0.01)


def test_a_folder_gives_what_its_name_gives(encoder, folder):
    assert np.array_equal(*(e.token_vectors(SENTENCES) for e in (encoder, Encoder(folder))))


def test_pickled_weights_are_refused(folder):
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(InputError, match="safetensors"):
        Encoder(folder)


def test_a_models_own_code_is_never_run(folder):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.C", "AutoModel": "own.M"}}
    (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(InputError, match="cannot be used"):
        Encoder(folder).token_vectors(SENTENCES)
    assert not (folder / "ran").exists()


@pytest.mark.parametrize("lost", [["model.safetensors"], ["tokenizer.json", "vocab.txt"]])
def test_a_damaged_model_gets_one_message(folder, lost):
    for name in lost:
        (folder / name).unlink()
    (folder / "model.safetensors").touch()
    with pytest.raises(InputError, match="cannot be used"):
        Encoder(folder).token_vectors(SENTENCES)


def test_weights_of_another_model_are_not_left_random(folder):
    from safetensors.torch import save_file

    save_file({"other": torch.zeros(1)}, folder / "model.safetensors")
    with pytest.raises(InputError, match="weights lack"):
        Encoder(folder).token_vectors(SENTENCES)


def test_a_missing_folder_gets_one_message(tmp_path):
    with pytest.raises(InputError, match="is not a folder"):
        Encoder(tmp_path / "nowhere")


def test_a_build_records_what_the_seed_made_of_the_encoder(run, tmp_path):
    files = f"--corpus={ROOT}/corpora/sample.txt", f"--seed={ROOT}/lexicons/sample-seed.tsv"
    said = run("build", *files, f"--encoder={MODEL}")
    record = lexacq.load(tmp_path / "lexicon.tsv").record
    [aid] = record.aids
    assert (record.settings.encoder, aid.kind) == (MODEL, "encoder")
    assert ("The encoder helped" if aid.weight else "did not help") in said.stdout
