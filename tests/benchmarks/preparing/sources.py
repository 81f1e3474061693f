"""The repositories that the corpora come from, each at one commit. docs/corpora.md credits them."""

from typing import NamedTuple


class Source(NamedTuple):
    repository: str  # on GitHub
    commit: str

    @property
    def name(self):
        return self.repository.partition("/")[2]

    @property
    def url(self):
        return f"https://github.com/{self.repository}.git"


def _ud(treebank, commit):
    return Source(f"UniversalDependencies/UD_{treebank}", commit)


ARMENIAN = _ud("Armenian-ArmTDP", "90fe19c2cc3942c4ab53c08e8aa09770c1177ab3")
COPTIC = _ud("Coptic-Scriptorium", "f14b8952b3a75053e9611dcaa35918864ab9b0be")
DANISH = _ud("Danish-DDT", "85faf86dc39f735722925fb1e822070d83649068")
GAELIC_2_12 = _ud("Scottish_Gaelic-ARCOSG", "96e596e185ad5619dbceb2c995b50d3db4ac0b86")
GAELIC_2_14 = _ud("Scottish_Gaelic-ARCOSG", "91f6f6e1ea3ee2c24569698405c7f7dd3ec81a0c")
GALICIAN = _ud("Galician-TreeGal", "ee8a7ae5ba54000ec09a622b3891e32ff8d9d627")
GEORGIAN = _ud("Georgian-GLC", "9b8a459a55307a891f10404a6366428840dcafda")
INDONESIAN = _ud("Indonesian-CSUI", "1c46a074639b81d6d9ddc62ebeb6f63ca6f8e10e")
IRISH = _ud("Irish-IDT", "84cb13adec7fdf6c905f664a719aa8c913457282")
LITHUANIAN = _ud("Lithuanian-ALKSNIS", "d9a7b578c80afff4f25d992fa0c2a53337f801d0")
MALTESE = _ud("Maltese-MUDT", "8330fc644d66d62d91e873780c2706c5519f8bfd")
MANX = _ud("Manx-Cadhan", "906971603f2de82755024cae375a3e1e387c0b9d")
NORTH_SAMI = _ud("North_Sami-Giella", "5d84ca5b1c0498dfdb78482a79363c1cca61bb5f")
SERBIAN = _ud("Serbian-SET", "c88193deceecd1c5332f927c1aa0f888085f63f7")
UYGHUR = _ud("Uyghur-UDT", "24eb080e4832169315ffb5411beb6cbc8f0372c4")
WELSH = _ud("Welsh-CCG", "78e19757e590d92bba26cbd145f56779ce61d2a3")
WOLOF = _ud("Wolof-WTB", "575a3ab64619a91de9950f01afb7c9f2d8cd28c4")

BIBLES = Source("christos-c/bible-corpus", "44e5fca1bfb369a5da2ee23ebc6f421c88489c5c")
CLDFLEX = Source("fmatter/cldflex", "7a4847b3e06495c11f9846c15d4de71edc767b9a")
COMBINE = Source("sillsdev/TheCombine", "2e23f4d3d584b1d98b8c17177f6effc8bf7e0e0d")
CORPWS = Source("techiaith/corpws-CC0", "9212d3fabf8227c690ee36b737744878a7c08b08")
GIELLA = Source("giellalt/corpus-sme", "f2cad32209e030e9aaf53a828df7436309752d9d")
LACUNA = Source("masakhane-io/lacuna_pos_ner", "b210032b53fde2504a4aa0b6a3a9a1e209098712")
# A later commit deletes Slashdot.
LD3 = Source(
    "eldarfin/LD3-Label-Dependency-Drift-Detector", "378fe9f77dd7acb66fffe16a67ba11a411f03e37"
)
LIFT = Source("sillsdev/lift-standard", "d4db1277f34c8bc8376575f0425b8091e13f5b33")
MALAGASY = Source(
    "dhgarrette/low-resource-pos-tagging-2013", "adfc34b335da321252b4c22a150cb164fc687476"
)
MASAKHAPOS = Source("masakhane-io/masakhane-pos", "a42273eb27d37f3dedfc3914bfccb88199e10454")
MULAN = Source("tsoumakas/mulan", "43f6389095ad71984264db4387a8074b22bc7d4a")
NLTK = Source("nltk/nltk_data", "5db857e6f7df11eabb5e5665836db9ec8df07e28")
PALULA = Source("dictionaria/palula", "2017cb7622fd276ce075ec7a3d932dbf4d1f7f15")
