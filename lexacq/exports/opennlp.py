"""OpenNLP's tag dictionary."""

from html import escape
from typing import BinaryIO

from lexacq.exports.xml_text import obstacle as obstacle
from lexacq.lexicon import Lexicon


def write(lexicon: Lexicon, file: BinaryIO) -> None:
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<dictionary case_sensitive="true">\n')
    for word, entry in lexicon.items():
        tags = escape(" ".join(entry.tags))
        file.write(f'  <entry tags="{tags}"><token>{escape(word)}</token></entry>\n'.encode())
    file.write(b"</dictionary>\n")
