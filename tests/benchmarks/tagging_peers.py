"""UDPipe 1 (PyPI `ufal.udpipe`) as a tagger of ready-made tokens, with its default settings."""

from pathlib import Path

from scorecard import Sentence
from ufal import udpipe


def _sentence(pairs) -> udpipe.Sentence:
    sentence = udpipe.Sentence()
    for form, tag in pairs:
        sentence.addWord(form).upostag = tag
    return sentence


def train_udpipe(sentences: list[Sentence], path: Path) -> None:
    taught, error = udpipe.Sentences(), udpipe.ProcessingError()
    for pairs in sentences:
        taught.push_back(_sentence(pairs))
    trainer = udpipe.Trainer
    stages = trainer.NONE, trainer.DEFAULT, trainer.NONE  # tokenizer, tagger, parser
    model = trainer.train("morphodita_parsito", taught, udpipe.Sentences(), *stages, error)
    if error.occurred():
        raise SystemExit(error.message)
    path.write_bytes(model)


def udpipe_tagger(path: Path):
    """Load a model, and return a function from a sentence's tokens to their tags."""
    model = udpipe.Model.load(str(path))

    def tag(tokens: list[str]) -> list[str]:
        sentence = udpipe.Sentence()
        for token in tokens:
            sentence.addWord(token)
        model.tag(sentence, model.DEFAULT)
        return [word.upostag for word in sentence.words][1:]

    return tag
