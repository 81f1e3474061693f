"""Writing tagged text: as CoNLL-U that keeps the source and marks its guesses, or as `word/TAG`."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from lexacq.corpus.conllu import Sentence, as_token
from lexacq.corpus.written import Written
from lexacq.errors import InputError
from lexacq.lexicon import UNIVERSAL_TAGS
from lexacq.options import TagColumn
from lexacq.seeds.tagged_marks import guess_comments, is_mark, kept_comments

Format = Literal["conllu", "slash"]
Passage = Written | Sentence  # one sentence: of raw text, or all that a CoNLL-U file says of it

_ESCAPES = str.maketrans(
    {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": r"\\"}
)
_CONFIDENCE, _LEAST_CONFIDENCE = "Confidence=", "# least_confidence = "


class Guesses(NamedTuple):
    """What is to be written of a sentence's words. All but the tags may be empty."""

    tags: Sequence[str]
    confidences: Sequence[float] = ()
    lemmas: Sequence[str] = ()
    features: Sequence[str] = ()


def words_of(passage: Passage) -> list[str]:
    return passage.words if isinstance(passage, Written) else [row.form for row in passage.words]


def check_tags(tags: Sequence[str], format: Format) -> None:
    """Refuse tags that would be misread."""
    if format == "conllu" and "_" in tags:
        raise InputError("CoNLL-U takes the tag _ for no tag.", "Use --format slash.")
    if format == "slash" and (tag := next((tag for tag in tags if "/" in tag), None)):
        raise InputError(f"word/TAG cannot hold the tag {tag}.", "Use --format conllu.")


def format_sentence(passage: Passage, guesses: Guesses, format: Format, column: TagColumn) -> str:
    """Return a sentence's text. `column` is the one that the tags belong in."""
    if format == "slash":
        parts = [list(map(as_token, words_of(passage))), guesses.tags]
        parts += [[f"{chance:.3f}" for chance in guesses.confidences]] * bool(guesses.confidences)
        return " ".join(map("/".join, zip(*parts, strict=True))) + "\n"
    if isinstance(passage, Written):
        if UNIVERSAL_TAGS.isdisjoint(guesses.tags):
            return _new_sentence(passage, guesses, _filled(guesses, "xpos"))
        return _new_sentence(passage, guesses, _filled(guesses, "upos", "xpos"))
    # lexacq's own output has its guess in both columns, and neither should be left stale.
    marks = "".join(line.partition("=")[0] for line in passage.comments if is_mark(line))
    both = "upos" in marks and "xpos" in marks
    filled = _filled(guesses, "upos", "xpos") if both else _filled(guesses, column)
    return _retagged(passage, guesses, filled)


def _filled(guesses: Guesses, *columns: TagColumn) -> dict[str, Sequence[str]]:
    """Return the cells of each column that is guessed."""
    filled: dict[str, Sequence[str]] = dict.fromkeys(columns, guesses.tags)
    if len(columns) > 1:
        filled["upos"] = [tag if tag in UNIVERSAL_TAGS else "_" for tag in guesses.tags]
    for name, cells in ("lemma", guesses.lemmas), ("feats", guesses.features):
        if cells:
            filled[name] = [cell or "_" for cell in cells]
    return filled


def _marks(guesses: Guesses, filled: dict[str, Sequence[str]]) -> str:
    least = f"{_LEAST_CONFIDENCE}{min(guesses.confidences):.3f}\n" if guesses.confidences else ""
    return guess_comments(**filled) + least


@cache
def _space_after(space: str) -> str:
    """Say what follows a token, in the words of Universal Dependencies' MISC column."""
    return {" ": "_", "": "SpaceAfter=No"}.get(space, f"SpacesAfter={space.translate(_ESCAPES)}")


def _with_confidence(misc: str, chance: float) -> str:
    return f"{_CONFIDENCE}{chance:.3f}" if misc == "_" else f"{misc}|{_CONFIDENCE}{chance:.3f}"


def _new_sentence(sentence: Written, guesses: Guesses, filled: dict[str, Sequence[str]]) -> str:
    forms, misc = sentence.forms, list(map(_space_after, sentence.spaces))
    ranges = {}
    for place, size in sorted(sentence.sizes.items()):
        first = place + len(forms) - len(sentence.forms)
        ranges[first] = (
            f"{first + 1}-{first + size}\t{forms[first]}" + "\t_" * 7 + f"\t{misc[first]}\n"
        )
        forms = [*forms[:first], *sentence.words[first : first + size], *forms[first + 1 :]]
        misc[first : first + 1] = ["_"] * size
    if guesses.confidences:
        misc = list(map(_with_confidence, misc, guesses.confidences))
    blank = ["_"] * len(forms)
    columns = [filled.get(name, blank) for name in ("lemma", "upos", "xpos", "feats")]
    rows = [
        f"{place}\t{form}\t{lemma}\t{upos}\t{xpos}\t{feats}\t_\t_\t_\t{more}\n"
        for place, (form, lemma, upos, xpos, feats, more) in enumerate(
            zip(forms, *columns, misc, strict=True), 1
        )
    ]
    for first, row in ranges.items():
        rows[first] = row + rows[first]
    head = f"# sent_id = {sentence.id}\n# text = {sentence.text}\n{_marks(guesses, filled)}"
    return f"{head}{''.join(rows)}\n"


def _retagged(sentence: Sentence, guesses: Guesses, filled: dict[str, Sequence[str]]) -> str:
    """Replace the `filled` columns, and keep all else but what was said of earlier guesses."""
    comments = kept_comments(sentence.comments, filled)
    lines = [f"{line}\n" for line in comments if not line.startswith(_LEAST_CONFIDENCE)]
    # Without our comment, a `Confidence` is the file's own, and gives way only to a new one.
    is_stale = len(lines) < len(comments) or bool(guesses.confidences)
    lines.append(_marks(guesses, filled))
    places = {name: sentence.rows[0]._fields.index(name) for name in filled}
    word = 0
    for row in sentence.rows:
        cells = list(row.columns)
        if row.is_word:
            for name, place in places.items():
                cells[place] = filled[name][word]
            if is_stale and _CONFIDENCE in row.misc:
                items = (item for item in row.misc.split("|") if not item.startswith(_CONFIDENCE))
                cells[-1] = "|".join(items) or "_"
            if guesses.confidences:
                cells[-1] = _with_confidence(cells[-1], guesses.confidences[word])
            word += 1
        lines.append("\t".join(cells) + "\n")
    return "".join(lines) + "\n"
