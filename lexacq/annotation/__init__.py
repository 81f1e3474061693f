"""The linguist's side of the loop: which words to tag next, and a page for checking guesses."""
