"""`lexacq.export`: a lexicon in another program's format."""

import logging
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Unpack

import numpy as np

from lexacq.annotation.examples import example_sentences, in_one_cell
from lexacq.api.reading import Reader, TextOptions
from lexacq.corpus import Source, corpus_files
from lexacq.dictionary import untagged_headwords
from lexacq.errors import InputError, StrPath
from lexacq.exports import FORMATS
from lexacq.exports.examples import choose_examples
from lexacq.exports.proposals import Plan
from lexacq.lexicon import Entry, Lexicon
from lexacq.options import TokenizerSettings
from lexacq.seeds.readers import LexiconSource
from lexacq.seeds.tag_map import TagMap, apply_tag_map, read_tag_map
from lexacq.storage.files import atomic, check_output, check_suffix, is_stream, paths_listed
from lexacq.storage.lexicons import lexicon_files
from lexacq.support.progress import silent
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

SHEET_EXAMPLES = 2


@dataclass(frozen=True)
class Export:
    words: int  # written
    dropped: int  # by `min_confidence`, `min_count` and `new_only`
    left_out: dict[str, list[str]]  # the words that the format cannot take, by the reason
    files: tuple[StrPath, ...] = ()  # Hunspell has two
    entries: int | None = None  # written, in a format that gathers words into entries


def export(
    lexicon: LexiconSource,
    *,
    format: str,
    output: StrPath,
    corpus: Source | None = None,
    min_probability: float | None = None,
    min_confidence: float = 0.0,
    min_count: int = 0,
    new_only: bool = False,
    tag_map: TagMap | None = None,
    lang: str | None = None,
    writing_system: str | None = None,
    force: bool = False,
    **options: Unpack[TextOptions],
) -> Export:
    """Write a lexicon to `output` for another program, and return what was written and left out.

    Args:
        format: opennlp, apertium, treetagger, hunpos, garrette, json, xlsx, lift, toolbox,
            hunspell or wordlist.
        output: The file to write. For Hunspell, `seh.dic` stands for `seh.aff` too.
        corpus: The text from which xlsx, lift and toolbox take their examples.
        min_probability: Give a guessed word every further tag with this share of its tokens.
        min_confidence, min_count: Drop the guesses below these. Seed words always stay.
        new_only: Drop the seed's words instead, to add the rest to a dictionary that has them.
        lang: The writing system's code, for LIFT; by default that of the LIFT that was read.
            The other arguments are as in `build`.

    Example:
        >>> done = lexacq.export("lexicon.tsv", format="lift", lang="seh", output="words.lift")
    """
    if not (row := FORMATS.get(format.lower())):
        raise InputError(f"There is no format called {format!r}.", f"Use {', '.join(FORMATS)}.")
    for name, chance in ("probability", min_probability), ("confidence", min_confidence):
        if chance is not None and not 0 <= chance <= 1:
            raise InputError(f"--min-{name} cannot be {chance:g}.", "Give a number from 0 to 1.")
    if corpus is not None and not row.has_examples:
        raise InputError(f"The format {format} holds no examples.", "Leave out --corpus.")
    reader = Reader(writing_system=writing_system, **options)
    corpus = None if corpus is None else paths_listed(corpus)
    inputs = [*lexicon_files(lexicon), tag_map, *([] if corpus is None else corpus_files(corpus))]
    is_sheet = row is FORMATS["xlsx"]
    check_suffix(output, is_workbook=is_sheet)
    paths = _outputs(output, row.suffixes)
    for path in paths:
        check_output(path, inputs=inputs, force=force)

    whole = reader.lexicon(lexicon)
    if tag_map is not None:
        whole = apply_tag_map(whole, read_tag_map(tag_map, encoding=reader.encoding))
    # However rare, these are words: the dictionary has them.
    entered = untagged_headwords(whole.origin.dictionaries)

    def is_wanted(word: str, entry: Entry) -> bool:
        if entry.source == "seed":
            return not new_only
        return entry.confidence >= min_confidence and (entry.count >= min_count or word in entered)

    wanted = {
        w: _widen(entry, min_probability) for w, entry in whole.items() if is_wanted(w, entry)
    }
    module, asked = row.load(), {"lang": lang} if row.takes_lang else {}
    kept, left_out, plan = _sift(replace(whole, entries=wanted), module, asked)
    if not kept:
        remedy = "Try another format." if wanted else "Lower --min-confidence or --min-count."
        raise InputError("No word is left to export.", remedy)
    if corpus is not None:
        examples = _examples(kept, corpus, reader, reader.settings(whole), plan)
        kept = replace(kept, origin=replace(kept.origin, examples=examples))
    elif row.has_examples and kept.record and (is_sheet or "lemma" not in kept.columns):
        logger.warning("For an example of each word, add --corpus with the text.")
    with ExitStack() as stack:
        file, *beside = [stack.enter_context(atomic(path, binary=True)) for path in paths]
        entries = module.write(kept, file, **asked, **({"plan": plan} if plan else {}))
        for other in beside:
            module.write_beside(kept, other)
    return Export(len(kept), len(whole) - len(wanted), left_out, paths, entries)


def _examples(
    lexicon: Lexicon, text: Source, reader: Reader, cut: TokenizerSettings, plan: Plan | None
) -> dict[str, str]:
    """A sheet shows every word in context, and a dictionary a whole sentence for each entry."""
    corpus = reader.count(text, cut, silent)
    if plan:
        written = reader.written(text, cut) if corpus_files(text) else None
        return choose_examples(plan.families(), corpus, written)
    ids = np.flatnonzero([word in lexicon for word in corpus.words])
    found = example_sentences(corpus, ids, each=SHEET_EXAMPLES)
    return {corpus.words[i]: in_one_cell(one) for i, one in zip(ids.tolist(), found, strict=True)}


def _outputs(output: StrPath, suffixes: tuple[str, ...]) -> tuple[StrPath, ...]:
    if not suffixes:
        return (output,)
    if is_stream(output):
        raise InputError("This format is a pair of files.", "Give --output a file's name.")
    path = Path(output)
    stem = path.with_suffix("") if path.suffix.lower() in suffixes else path
    return tuple(Path(f"{stem}{suffix}") for suffix in suffixes)


def _widen(entry: Entry, least: float | None) -> Entry:
    if least is None or entry.source == "seed":
        return entry
    shares = entry.probabilities
    likely = sorted((tag for tag in shares if shares[tag] >= least), key=lambda tag: -shares[tag])
    return replace(entry, tags=tuple(dict.fromkeys([*entry.tags, *likely])))


def _sift(
    lexicon: Lexicon, module: ModuleType, options: dict[str, str | None]
) -> tuple[Lexicon, dict[str, list[str]], Plan | None]:
    """Part the words that a format takes from those that it does not, and report the latter."""
    plan = module.make_plan(lexicon, **options) if hasattr(module, "make_plan") else None
    unwanted = module.unwanted(lexicon) if hasattr(module, "unwanted") else {}
    unwanted = plan.left_out if plan else unwanted
    kept, left_out = {}, defaultdict(list)
    for word, entry in lexicon.items():
        if reason := unwanted.get(word) or module.obstacle(word, entry):
            left_out[reason].append(word)
        else:
            kept[word] = entry
    for reason, words in left_out.items():
        # Escaped, because what stands in the way is often invisible.
        shown = some([word if word.isprintable() else repr(word)[1:-1] for word in words])
        logger.warning("Left out words, because %s: %s.", reason, shown)
    sifted = replace(lexicon, entries=kept)
    if plan and len(kept) + len(unwanted) < len(lexicon):  # it holds words that cannot be written
        plan = module.make_plan(sifted, **options)
    return sifted, dict(left_out), plan
