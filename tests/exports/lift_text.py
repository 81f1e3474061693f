"""Small LIFT dictionaries for tests."""

import uuid
import zlib


def entry(word, *categories, forms=(), kind="stem", more="", in_sense="", order=""):
    """An entry with a sense for each category, which may be empty."""
    guid = uuid.UUID(int=zlib.crc32(f"{word}{order}".encode()), version=4)
    form = '<form lang="en"><text>{}</text></form>'.format
    senses = (
        f'<sense id="{word}{order}-{number}">'
        + f'<grammatical-info value="{name}"/>' * bool(name)
        + f'<gloss lang="fr"><text>sens {number}</text></gloss>{in_sense}</sense>'
        for number, name in enumerate(categories, 1)
    )
    homograph = f' order="{order}"' * bool(order)
    return (
        f'<entry id="{word}{order}" guid="{guid}"{homograph}>'
        f"<lexical-unit>{form(word)}</lexical-unit>"
        f'<trait name="morph-type" value="{kind}"/>{more}'
        + "".join(f"<variant>{form(one)}</variant>" for one in forms)
        + f"{''.join(senses)}</entry>"
    )


def lift_file(folder, *entries):
    path = folder / "dictionary.lift"
    path.write_text(f'<lift version="0.13">{"".join(entries)}</lift>', "utf-8")
    return path
