"""What people have said of words: reading it, merging it, and matching it to a corpus."""
