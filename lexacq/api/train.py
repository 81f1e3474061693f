"""`lexacq.train`: a lexicon, raw text and any tagged sentences in, a tagger out."""

from typing import Unpack

from lexacq.api.reading import Reader, TextOptions
from lexacq.api.tagger import Tagger
from lexacq.corpus import Source, corpus_files
from lexacq.errors import StrPath
from lexacq.features.encoder import Encoder
from lexacq.lexicon import Lexicon
from lexacq.options import TagColumn
from lexacq.seeds.readers import LexiconSource
from lexacq.seeds.tag_cells import tag_of_name
from lexacq.seeds.tag_map import TagMap, case_names, fit_tag_map, read_tag_map
from lexacq.seeds.tagged import TaggedSource, read_tagged, tagged_files
from lexacq.seeds.tagged_sentence import TaggedSentence
from lexacq.storage.files import check_output, paths_listed
from lexacq.storage.lexicons import lexicon_files
from lexacq.support import threads
from lexacq.support.progress import Progress, silent
from lexacq.tagging import training
from lexacq.tagging.model import Model


class TrainOptions(TextOptions, total=False):
    """How text and tagged sentences are read, as in `SeedOptions`."""

    tag_map: TagMap | None
    column: TagColumn | None


def train(
    lexicon: LexiconSource,
    corpus: Source,
    *,
    tagged: TaggedSource | None = None,
    encoder: StrPath | None = None,
    output: StrPath | None = None,
    force: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
    **options: Unpack[TrainOptions],
) -> Tagger:
    """Train a `Tagger` on the raw `corpus`, held to the tag sets that `lexicon` lists.

    Args:
        tagged: Files of tagged text to learn from too, or sentences of (word, tag). Give them
            to `build` as a seed first.
        encoder: A pretrained model's name or folder, whose vectors `tagged` may show to help.
        output: Where to save the model. The other arguments are as in `build`.

    Example:
        >>> tagger = lexacq.train("lexicon.tsv", "raw.txt", output="tagger.model")
    """
    reader = Reader(**options)
    corpus, tagged = paths_listed(corpus), paths_listed(tagged)
    if output is not None:
        inputs = [*lexicon_files(lexicon), *corpus_files(corpus), *tagged_files(tagged or [])]
        check_output(output, inputs=[*inputs, *lexicon_files(reader.tag_map)], force=force)
    known = reader.lexicon(lexicon)
    tagger = Tagger.of(trained(reader, known, corpus, jobs, progress, tagged, encoder))
    if output is not None:
        tagger.save(output, force=True)
    return tagger


def trained(
    reader: Reader,
    lexicon: Lexicon,
    corpus: Source,
    jobs: int | None,
    progress: Progress,
    tagged: TaggedSource | None = None,
    encoder: StrPath | None = None,
) -> Model:
    """Read the texts as the lexicon's build did, and train on them."""
    column = reader.column or lexicon.origin.column
    sentences = [] if tagged is None else _read_sentences(reader, tagged, lexicon, column)
    pretrained = None if encoder is None else Encoder(encoder, progress)
    with threads.limit(jobs):
        text = reader.count(corpus, reader.settings(lexicon), progress)
        return training.train(
            lexicon, text, sentences, column=column, encoder=pretrained, progress=progress
        )


def _read_sentences(
    reader: Reader, tagged: TaggedSource, lexicon: Lexicon, column: TagColumn | None
) -> list[TaggedSentence]:
    """Read what people tagged, with the tags named as they are in the lexicon."""
    found = list(read_tagged(tagged, column=column, encoding=reader.encoding, evidence_only=True))
    tags = {tag for sentence in found for tag in sentence.tags if tag}
    names = dict(lexicon.origin.tag_map or {})
    if reader.tag_map is not None:
        names = fit_tag_map(read_tag_map(reader.tag_map, encoding=reader.encoding), tags)
    elif tags <= set(lexicon.tags):
        return found
    names = case_names(tags, lexicon.tags) | {old: tag_of_name(new) for old, new in names.items()}
    return [one._replace(tags=[names.get(tag, tag) for tag in one.tags]) for one in found]
