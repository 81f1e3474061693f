"""Measure lexicons and tagged text against gold tags, and make tasks from tagged corpora."""

from lexacq.evaluation.alignment import aligned_tokens
from lexacq.evaluation.certificates import Certificate, certify
from lexacq.evaluation.lexicons import LexiconScores, score_lexicon
from lexacq.evaluation.tagged import Outcomes, TaggingScores, count_outcomes, score_tagging
from lexacq.evaluation.tasks import Tally, draw_seed, gold_lexicon

__all__ = [
    "Certificate",
    "LexiconScores",
    "Outcomes",
    "TaggingScores",
    "Tally",
    "aligned_tokens",
    "certify",
    "count_outcomes",
    "draw_seed",
    "gold_lexicon",
    "score_lexicon",
    "score_tagging",
]
