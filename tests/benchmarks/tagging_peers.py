"""CRFsuite and UDPipe 1 (PyPI `python-crfsuite`, `ufal.udpipe`) as taggers of ready-made tokens.

Each is trained into a file, and then loaded as a function from a sentence's tokens to their tags.
"""

from pathlib import Path

from scorecard import Sentence


def crf_features(tokens: list[str]) -> list[list[str]]:
    near = ["<s>", "<s>", *(word.lower() for word in tokens), "</s>", "</s>"]
    return [
        [
            f"shape={word[0].isupper(), i == 0, word[0].isdigit(), word.isalpha()}",
            *(f"word{step}={near[i + 2 + step]}" for step in range(-2, 3)),
            *(f"suffix{n}={word.lower()[-n:]}" for n in range(1, 5)),
            *(f"prefix{n}={word.lower()[:n]}" for n in range(1, 4)),
        ]
        for i, word in enumerate(tokens)
    ]


def train_crfsuite(sentences: list[Sentence], path: Path) -> None:
    import pycrfsuite

    trainer = pycrfsuite.Trainer(params={"c2": 0.1, "max_iterations": 60}, verbose=False)
    for sentence in sentences:
        words, tags = zip(*sentence, strict=True)
        trainer.append(crf_features(words), tags)
    trainer.train(str(path))


def load_crfsuite(path: Path):
    import pycrfsuite

    tagger = pycrfsuite.Tagger()
    tagger.open(str(path))
    return lambda tokens: tagger.tag(crf_features(tokens))


def train_udpipe(sentences: list[Sentence], path: Path) -> None:
    from ufal import udpipe

    taught, error = udpipe.Sentences(), udpipe.ProcessingError()
    for pairs in sentences:
        sentence = udpipe.Sentence()
        for form, tag in pairs:
            sentence.addWord(form).upostag = tag
        taught.push_back(sentence)
    trainer = udpipe.Trainer
    stages = trainer.NONE, trainer.DEFAULT, trainer.NONE  # tokenizer, tagger, parser
    model = trainer.train("morphodita_parsito", taught, udpipe.Sentences(), *stages, error)
    if error.occurred():
        raise SystemExit(error.message)
    path.write_bytes(model)


def load_udpipe(path: Path):
    from ufal import udpipe

    model = udpipe.Model.load(str(path))

    def tag(tokens: list[str]) -> list[str]:
        sentence = udpipe.Sentence()
        for token in tokens:
            sentence.addWord(token)
        model.tag(sentence, model.DEFAULT)
        return [word.upostag for word in sentence.words][1:]

    return tag


PEERS = {"CRFsuite": (train_crfsuite, load_crfsuite), "UDPipe": (train_udpipe, load_udpipe)}
