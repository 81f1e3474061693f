"""Tables as people save them: text with any usual separator, or XLSX.

rows, workbook, header    the cells, and the row that names their columns
layout, titles            the words and tags among the cells
word_list, corrections    the entries of a seed, and of a lexicon that someone has edited
"""
