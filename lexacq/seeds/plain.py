"""`word<TAB>tags` on each line, taken literally: no header, comment, quoting or list syntax."""

from lexacq.corpus.decoding import read_lines
from lexacq.errors import InputError
from lexacq.lexicon import Entry
from lexacq.seeds.limits import require_short_list
from lexacq.seeds.listing import Listing


def read(listing: Listing) -> None:
    require_short_list(listing.path, listing.encoding)
    for number, line in enumerate(read_lines(listing.path, listing.encoding), 1):
        if not line.strip():
            continue
        word, tab, tags = line.partition("\t")
        if not (tab and word.strip()) or "\t" in tags.rstrip():
            problem = f"{line[:40]!r} is not a word, one tab and its tags."
            remedy = "Mend the line, or leave out --seed-format plain."
            raise InputError(problem, remedy, listing.path, number)
        listing.add(word.strip(), Entry(tuple(dict.fromkeys(tags.split()))), number)
