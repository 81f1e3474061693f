"""Tables as people save them: `rows` finds the cells, and `word_list` the entries among them."""
