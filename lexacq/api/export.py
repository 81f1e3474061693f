"""`lexacq.export`: a lexicon in another program's format."""

import logging
from collections import defaultdict
from dataclasses import dataclass, replace
from types import ModuleType

from lexacq.errors import InputError, StrPath
from lexacq.exports import FORMATS
from lexacq.lexicon import Entry, Lexicon
from lexacq.seeds.readers import LexiconSource, load
from lexacq.seeds.tag_map import TagMap, apply_tag_map, read_tag_map
from lexacq.storage.files import atomic, check_output, check_suffix
from lexacq.storage.lexicons import lexicon_files
from lexacq.support.wording import some

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Export:
    words: int  # written
    dropped: int  # by `min_confidence` and `min_count`
    left_out: dict[str, list[str]]  # the words that the format cannot take, by the reason


def export(
    lexicon: LexiconSource,
    *,
    format: str,
    output: StrPath,
    min_probability: float | None = None,
    min_confidence: float = 0.0,
    min_count: int = 0,
    tag_map: TagMap | None = None,
    lang: str | None = None,
    encoding: str | None = None,
    force: bool = False,
) -> Export:
    """Write a lexicon to `output` for another program, and return what was written and left out.

    Args:
        format: opennlp, apertium, treetagger, hunpos, garrette, json, xlsx or lift.
        min_probability: Give a guessed word every further tag with this share of its tokens.
        min_confidence, min_count: Drop the guesses below these. Seed words always stay.
        lang: The writing system's code, for LIFT. The other arguments are as in `build`.

    Example:
        >>> done = lexacq.export("lexicon.tsv", format="lift", lang="seh", output="words.lift")
    """
    if not (row := FORMATS.get(format.lower())):
        raise InputError(f"There is no format called {format!r}.", f"Use {', '.join(FORMATS)}.")
    if row.needs_lang and not lang:
        remedy = "Give the code of the words' writing system, as in --lang seh."
        raise InputError(f"The format {format} needs --lang.", remedy)
    for name, chance in ("probability", min_probability), ("confidence", min_confidence):
        if chance is not None and not 0 <= chance <= 1:
            raise InputError(f"--min-{name} cannot be {chance:g}.", "Give a number from 0 to 1.")
    check_suffix(output, is_workbook=row is FORMATS["xlsx"])
    check_output(output, inputs=[*lexicon_files(lexicon), tag_map], force=force)

    whole = load(lexicon, encoding=encoding)
    if tag_map is not None:
        whole = apply_tag_map(whole, read_tag_map(tag_map, encoding=encoding))
    wanted = {
        word: _widen(entry, min_probability)
        for word, entry in whole.items()
        if entry.source == "seed"
        or (entry.confidence >= min_confidence and entry.count >= min_count)
    }
    module = row.load()
    kept, left_out = _sift(replace(whole, entries=wanted), module)
    if not kept:
        remedy = "Try another format." if wanted else "Lower --min-confidence or --min-count."
        raise InputError("No word is left to export.", remedy)
    with atomic(output, binary=True) as file:
        module.write(kept, file, **({"lang": lang} if row.needs_lang else {}))
    return Export(len(kept), len(whole) - len(wanted), left_out)


def _widen(entry: Entry, least: float | None) -> Entry:
    if least is None or entry.source == "seed":
        return entry
    shares = entry.probabilities
    likely = sorted((tag for tag in shares if shares[tag] >= least), key=lambda tag: -shares[tag])
    return replace(entry, tags=tuple(dict.fromkeys([*entry.tags, *likely])))


def _sift(lexicon: Lexicon, module: ModuleType) -> tuple[Lexicon, dict[str, list[str]]]:
    """Part the words that a format takes from those that it does not, and report the latter."""
    held = module.held_already(lexicon) if hasattr(module, "held_already") else ()
    kept, left_out = {}, defaultdict(list)
    for word, entry in lexicon.items():
        if reason := "your dictionary has them" if word in held else module.obstacle(word, entry):
            left_out[reason].append(word)
        else:
            kept[word] = entry
    for reason, words in left_out.items():
        # Escaped, because what stands in the way is often invisible.
        shown = some([word if word.isprintable() else repr(word)[1:-1] for word in words])
        logger.warning("Left out words, because %s: %s.", reason, shown)
    return replace(lexicon, entries=kept), dict(left_out)
