"""The run record: how a lexicon was built, and how good it is likely to be."""

from dataclasses import dataclass

from lexacq.options import Method, Refine, TokenizerSettings


@dataclass(frozen=True)
class Settings:
    tokenizer: TokenizerSettings
    clusters: int
    method: Method
    refine: Refine
    closed_tags: tuple[str, ...] = ()
    tagset: tuple[str, ...] = ()  # empty if none was given
    encoder: str = ""  # a model's name, or that of its folder


@dataclass(frozen=True)
class Input:
    role: str  # the option that named the file, such as "corpus" or "seed"
    name: str
    sha256: str


@dataclass(frozen=True)
class CurvePoint:
    """One candidate hypothesis."""

    size: int  # groups of words that each have a tag set
    seed_error: float
    bound: float


@dataclass(frozen=True)
class Hypothesis:
    """The partition that the bound chose, the candidates that it beat, and coarser ones."""

    description: str  # a noun phrase in a linguist's words
    chosen: CurvePoint
    curve: tuple[CurvePoint, ...]
    cost: float  # ln 1/p(h)
    delta: float
    guarantee: bool
    condition: str  # a sentence: what the guarantee assumes, or why the bound is not one


@dataclass(frozen=True)
class Quality:
    """The share of inferred words whose tag set is exactly right, estimated from the seed."""

    accuracy: float
    low: float  # the ends of a 95% interval
    high: float


@dataclass(frozen=True)
class Guarantee:
    """With chance 1 - `delta`, at least `accuracy` of the inferred words have the right tags."""

    accuracy: float
    delta: float
    sample: int  # how many words were drawn at random
    verified: bool  # False if the seed is only assumed to be a random sample


@dataclass(frozen=True)
class Aid:
    """Evidence from outside the text, and what the seed made of it."""

    kind: str  # "encoder" or "related"
    weight: float  # 0 if it did not help, and so played no part
    gain: float  # the share of the squared error on held-back seed words that it removed


@dataclass(frozen=True)
class RunRecord:
    lexacq_version: str
    settings: Settings
    inputs: tuple[Input, ...]
    hypothesis: Hypothesis
    refined: bool  # False when the tags are the hypothesis's own
    quality: Quality
    guarantee: Guarantee | None = None
    aids: tuple[Aid, ...] = ()
