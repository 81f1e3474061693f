"""Tables as people save them: text with any usual separator, or XLSX.

rows, header              the cells, and the row that names their columns
layout, titles            the words and tags among the cells
word_list, analyses       the entries of a seed, with their lemmas and features
corrections, answers      a lexicon or a review sheet, and what reviewers type into it
"""
