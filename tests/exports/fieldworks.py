"""How FieldWorks merges a LIFT file into a project, as its LiftMerger.cs has it.

An entry is matched by GUID alone, and a sense by id. What the file does not mention stays. A
variant or an example is matched by its text. A homograph number is always replaced.
"""

from copy import deepcopy
from unicodedata import normalize

from lxml import etree

KEEP_NEW, KEEP_BOTH = "keep new", "keep both"


def _content(element):
    return normalize(
        "NFD", element.get("value") or "".join(element.xpath(".//text/text()")).strip()
    )


def _counterpart(old, part):
    """The child of `old` that holds the same field as `part`."""
    for mine in old.iterchildren(part.tag):
        if part.tag in ("variant", "example"):
            if mine.findtext("form/text") == part.findtext("form/text"):
                return mine
        elif all(mine.get(key) == part.get(key) for key in ("id", "name", "type")):
            return mine
    return None


def _conflicts(old, new):
    """Senses are judged on their own, and a custom field of whole numbers never conflicts."""
    return any(
        (mine := _counterpart(old, part)) is not None and _content(mine) not in ("", _content(part))
        for part in new
        if part.tag != "sense" and (part.tag != "trait" or part.get("name") == "morph-type")
    )


def _merge_parts(old, new, style):
    for part in map(deepcopy, new):
        mine = _counterpart(old, part)
        if mine is None or (style == KEEP_BOTH and part.tag == "sense" and _conflicts(mine, part)):
            old.append(part)
        elif part.tag == "sense":
            _merge_parts(mine, part, style)
        else:
            old.replace(mine, part)


def merge(project, imported, output, style=KEEP_NEW):
    """Import a file, and export the project again, in NFD as FieldWorks does."""
    root = etree.parse(project).getroot()
    entries = {entry.get("guid"): entry for entry in root.iter("entry")}
    for new in etree.fromstring(normalize("NFD", imported.read_text("utf-8")).encode()).findall(
        "entry"
    ):
        old = entries.get(new.get("guid"))
        if old is None or (style == KEEP_BOTH and _conflicts(old, new)):
            root.append(new)
            continue
        old.attrib.pop("order", None)
        old.attrib.update({"order": new.get("order")} if new.get("order") else {})
        _merge_parts(old, new, style)
    output.write_text(normalize("NFD", etree.tostring(root, encoding="unicode")), "utf-8")
    return output
