from lexacq.corpus.workbook import *  # noqa: F403
