"""Toolbox dictionaries, with the markers of the Multi-Dictionary Formatter (MDF)."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from string import digits

from lexacq.corpus.backslash import Field, fields
from lexacq.corpus.decoding import read_lines
from lexacq.dictionary import Dictionary, OpenEntry
from lexacq.seeds.dictionaries import articles as said
from lexacq.seeds.dictionaries.articles import Article
from lexacq.seeds.limits import require_short_list
from lexacq.seeds.listing import Listing

VARIANTS = frozenset(("va", "a"))
# A paradigm's form, singular, plural and reduplication, and MDF's older markers for persons.
INFLECTED = re.compile(r"pdv|sg|pl|rd|[1-4][sdp]|1[ei]")


def sections(record: Iterable[Field], *markers: str) -> Iterator[list[Field]]:
    """Cut before each \\lx, and before each field with one of the `markers` and a value."""
    section: list[Field] = []
    for field in record:
        if field.marker == "lx" or (field.marker in markers and field.value):
            if section:
                yield section
            section = [field]
        elif section:
            section.append(field)
    if section:
        yield section


def _values(section: Iterable[Field], marker: str) -> list[str]:
    return [field.value for field in section if field.marker == marker and field.value]


def headword(section: Sequence[Field]) -> str:
    """That of an entry or subentry. \\lx may be a bare root, unlike a citation form."""
    return said.bare([section[0].value, *_values(section, "lc")][-1])


def _article(section: list[Field], record_text: str) -> Article:
    word = headword(section)
    article = Article(word, stems=[said.bare(section[0].value)], line=section[0].line)
    article.is_affix = said.is_affix(word)
    for part in sections([section[0]._replace(marker="lx"), *section[1:]], "ps"):
        listed = re.split("[,;]", "".join(_values(part, "ps")))
        names = tuple(name.strip() for name in listed if name.strip())
        notes = " ".join(_values(part, "nt"))
        article.senses += [said.sense(name, notes) for name in names or [""]]
        for marker, value, _ in part:
            if marker in VARIANTS or INFLECTED.fullmatch(marker):
                own = () if marker in VARIANTS else names
                article.forms += [(form, own) for form in said.listed_forms(value)]
    if article.stems == [word]:
        article.stems = []
    article.outline = OpenEntry(word, text=record_text, has_example=bool(_values(section, "xv")))
    return article


def read(listing: Listing) -> None:
    """Read each entry and subentry. One with \\mn is a form of the main entry that it names."""
    require_short_list(listing.path, listing.encoding)
    lines = list(read_lines(listing.path, listing.encoding))
    records = list(sections(fields(lines)))
    ends = [record[0].line - 1 for record in records[1:]] + [len(lines)]
    articles: list[Article] = []
    homographs: defaultdict[str, dict[str, Article]] = defaultdict(dict)
    minor: list[tuple[Article, str]] = []
    for record, end in zip(records, ends, strict=False):
        text = "\n".join(lines[record[0].line - 1 : end]).rstrip()
        for section in sections(record, "se"):
            articles.append(article := _article(section, text))
            for name in (section[0].value, article.word):
                homographs[name].setdefault("".join(_values(section, "hm")), article)
            minor += [(article, name) for name in _values(section, "mn")]
    for article, name in minor:
        # A digit ends a tone-marked word as well as a reference to a homograph.
        word = name if name in homographs else name.rstrip(digits).rstrip(" _")
        number = name[len(word) :].lstrip(" _")
        found = homographs.get(word, {})
        named = [found[number]] if number in found else found.values()
        article.main += [main for main in named if main is not article]
    said.add_articles(listing, articles, Dictionary("toolbox"))
