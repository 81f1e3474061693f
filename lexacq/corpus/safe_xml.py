"""XML, parsed as a stream. No entity is expanded, and nothing is fetched."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import Any

from lxml import etree

from lexacq.errors import InputError, StrPath

# What lies between two wanted elements is held as a tree, which takes some 30 times its size.
MAX_ELEMENT_BYTES = 50_000_000


def elements(
    blocks: Iterable[bytes], name: StrPath, root: str, tags: Collection[str]
) -> Iterator[Any]:
    """Yield each element with one of the `tags`, whole, and empty it once it has been used.

    Args:
        blocks: The bytes of the file called `name`, whose own declaration gives its encoding.
        root: The tag that the document must have. Tags match in any namespace.

    An element's ancestors can be reached from it, with their attributes.
    """
    parser = etree.XMLPullParser(
        ("start", "end"),
        tag=[f"{{*}}{tag}" for tag in (root, *tags)],
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
    )
    held, checked = 0, False
    try:
        for block in chain(filter(None, blocks), [b""]):
            if block:
                parser.feed(block)
            else:
                _check(parser.close(), name, root)
            held += len(block)
            for event, element in parser.read_events():
                checked = checked or _check(element.getroottree().getroot(), name, root)
                if event == "end" and local_name(element) in tags:
                    yield element
                    _free(element)
                    held = 0
            if held > MAX_ELEMENT_BYTES:
                problem = f"A part of this XML passes the limit of {MAX_ELEMENT_BYTES:,} bytes."
                raise InputError(problem, "Export it in smaller pieces.", name)
    except etree.XMLSyntaxError as error:
        problem = f"This XML is not well formed: {error.msg}."
        raise InputError(problem, "Export it again.", name, error.lineno or None) from None


def local_name(element: Any) -> str:
    """An element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def _free(element: Any) -> None:
    element.clear(keep_tail=True)
    before = element.getprevious()
    if before is not None and before.tag == element.tag:
        element.getparent().remove(before)


def _check(top: Any, name: StrPath, root: str) -> bool:
    dtd = top.getroottree().docinfo.internalDTD
    if dtd is not None and (dtd.entities() or dtd.system_url):
        problem = "This file declares XML entities, which are never expanded or fetched."
        raise InputError(problem, "Remove its DOCTYPE.", name)
    if local_name(top) != root:
        problem = f"This is XML, but it begins with <{local_name(top)[:40]}> and not <{root}>."
        raise InputError(problem, "Export it again, in a format that lexacq reads.", name)
    return True
