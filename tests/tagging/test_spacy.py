import pytest

spacy = pytest.importorskip("spacy")

TAGS = {"the": "DET", "we": "pro", "dog": "NOUN", "sing": "VERB", "walk": "NOUN VERB"}
TEXT = "we  walk\n\nthe \twalk"
TAGGED = ["pro", "", "VERB", "", "DET", "", "NOUN"]


@pytest.fixture
def nlp(tmp_path):
    import lexacq.spacy  # a checkout has no entry point

    text = [["the", "dog"], ["we", "sing"], ["we", "walk"], ["the", "walk"]] * 9
    lexacq.train(TAGS, text, output=tmp_path / "m")
    nlp = spacy.blank("xx")
    nlp.add_pipe("lexacq", config={"model": str(tmp_path / "m")})
    return nlp


def test_words_are_tagged_and_white_space_is_left_alone(nlp):
    doc = nlp(TEXT)
    assert [token.tag_ for token in doc] == TAGGED
    assert [token.pos_ for token in doc] == ["", *TAGGED[1:]]
    assert (doc.text, doc[0]._.tag_confidence, doc[1]._.tag_confidence) == (TEXT, 1, None)


def test_texts_go_through_in_batches_and_by_sentence(nlp):
    nlp.add_pipe("sentencizer", first=True)
    assert [[t.tag_ for t in doc] for doc in nlp.pipe([TEXT, "", " "])] == [TAGGED, [], [""]]


def test_a_saved_pipeline_holds_the_model(nlp, tmp_path):
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "m").unlink()
    assert [token.tag_ for token in spacy.load(tmp_path / "pipeline")(TEXT)] == TAGGED


def test_lemmas_and_features_come_with_the_model(tmp_path):
    import lexacq.spacy

    sentences = [[("the", "DET", "the", ""), ("dogs", "NOUN", "dog", "Number=Plur")]] * 3
    text = [["the", "dogs"], ["the", "cats"]] * 3
    lexacq.train(lexacq.build(text, sentences), text, output=tmp_path / "m")
    nlp = spacy.blank("xx")
    nlp.add_pipe("lexacq", config={"model": str(tmp_path / "m")})
    dogs = nlp("the dogs")[1]
    assert (dogs.lemma_, str(dogs.morph)) == ("dog", "Number=Plur")
