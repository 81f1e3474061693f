"""A guarantee for the finished lexicon, where the seed holds a uniform sample of the words."""
