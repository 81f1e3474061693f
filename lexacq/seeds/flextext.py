"""FieldWorks' interlinear texts as tagged sentences: each word with its category."""

from collections.abc import Iterator

from lexacq.corpus import fieldworks
from lexacq.corpus.conllu import as_token
from lexacq.corpus.decoding import display_name, read_bytes
from lexacq.errors import InputError, StrPath
from lexacq.seeds.tagged_sentence import TaggedSentence


def sentences(path: StrPath, writing_system: str | None = None) -> Iterator[TaggedSentence]:
    """Punctuation has no tag, and nor has a word whose category FieldWorks only guessed."""
    name = display_name(path)
    phrases = list(fieldworks.phrases(read_bytes(path), name))
    uses = fieldworks.writing_systems(phrases)
    if writing_system and writing_system not in uses:
        problem = f"No word is in the writing system {writing_system}."
        raise InputError(problem, f"Use {', '.join(uses)}.", name)
    system = writing_system or fieldworks.main_writing_system(uses)
    for phrase in phrases:
        if words := [word for word in phrase.words if system in word.forms]:
            forms = [as_token(word.forms[system]) for word in words]
            tags = [as_token(word.category) for word in words]
            yield TaggedSentence(forms, tags, name, words[0].line)
