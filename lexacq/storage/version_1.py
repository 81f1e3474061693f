"""The migration from format version 1, which recorded no decisions.

Its rows had no `written` column. The shares of a word's own tags had four decimals and the others
three, which is how a hand edit showed.
"""

from typing import Any

from lexacq.storage.lexicon_rows import format_check, split_shares

_OWN, _OTHER = len("0.0000"), len("0.000")


def migrate_record(fields: dict[str, Any]) -> None:
    """Bring a run record's parsed JSON up to version 2."""
    origin = fields["origin"]
    if words := origin.pop("lift_words", None):
        origin["dictionaries"] = [{"format": "lift", "words": words}]
    if all(given["role"] != "tag-map" for given in fields.get("inputs", ())):
        origin["tag_map"] = {}


def has_decimal_marks(shares: str) -> bool:
    return any(len(share) == _OWN for share in split_shares(shares).values())


def migrate_row(
    tags: tuple[str, ...], is_guess: bool, shares: str, *, marked: bool
) -> tuple[str, str]:
    """The `written` and `check` cells of a row that now has these tags and shares.

    `marked` is whether the file's decimals still tell anything. Those of JSON never did.
    """
    found = split_shares(shares)
    own = [tag for tag, share in found.items() if len(share) == _OWN] if marked else []
    retyped = marked and not (own and all(len(s) in (_OWN, _OTHER) for s in found.values()))
    if not is_guess and found:
        # A seed word's shares were those of its tags, and of no other.
        ranked = sorted(found.values(), reverse=True) == list(found.values())
        retyped = marked and not (ranked and len(own) == len(found))
        own = list(found)
    elif retyped and found:
        own = list(tags) if found.keys() >= set(tags) else own or list(found)[:1]
    elif not marked:
        likeliest = sorted(found, key=found.__getitem__, reverse=True)[: len(tags)]
        own = list(tags) if not found or set(likeliest) == set(tags) else list(found)[: len(tags)]
    source = "inferred" if is_guess else "seed"
    return " ".join([source, *own]), format_check(own, "" if retyped else shares)
