"""Former homes."""

from lexacq.seeds.readers import load as load
from lexacq.storage.lexicons import check_lexicon_output as check_lexicon_output
from lexacq.storage.lexicons import lexicon_files as lexicon_files
from lexacq.storage.lexicons import save as save
