"""The files that lexacq reads and writes.

seeds, stored         read a seed; save and load a lexicon (lexicon_rows, run_record)
dictionary            the reader for any one file: tables/, lift, toolbox, json_words or CoNLL-U
recognising           which of those a file is
listing, tag_cells    what those readers share, with limits
exports/              a writer for each of the formats of other programs
the rest              one module for each other kind of file
"""
