"""The seven estimators. Each is a choice of graph, of training and of prediction."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from lexacq.chains.base import ChainClassifier
from lexacq.chains.losses import sigmoid
from lexacq.chains.network import Graph, Network, decision
from lexacq.chains.structure import learn_graph
from lexacq.chains.training import Trainer
from lexacq.support.arrays import Bools, Floats, Ints, Sparse

# Up to this many labels, PCC weighs every label set: 1,024 of them for each example.
EXACT_LABELS = 10


class _OneNetwork(ChainClassifier):
    """An estimator with a single graph, whose weights can be read."""

    _joint: ClassVar[bool] = False

    def _graph(self, trainer: Trainer) -> Graph:
        return Graph.empty(trainer.truth.shape[1])

    def _train(self, trainer: Trainer) -> list[Network]:
        train = trainer.jointly if self._joint else trainer.separately
        return [train(self._graph(trainer))]

    def _probabilities(self, design: Sparse) -> Floats:
        return self._network.probabilities(design, sigmoid if self._joint else decision)

    @property
    def _network(self) -> Network:
        check_is_fitted(self, "_networks")
        return self._networks[0]

    @property
    def order_(self) -> Ints:
        """The labels in the order in which they are predicted."""
        return self._network.graph.order

    @property
    def coef_(self) -> Floats:
        """The weights of the features, label x feature."""
        folded = self._network.weights[1 : 1 + self._basis.shape[1], self._network.graph.places]
        coef: Floats = (self._basis @ folded).T
        return coef

    @property
    def intercept_(self) -> Floats:
        """Each label's intercept."""
        return np.asarray(self._network.weights[0, self._network.graph.places])

    @property
    def parent_coef_(self) -> Floats:
        """The weights of the parents, label x parent, and 0 where there is no edge."""
        places = self._network.graph.places
        coef: Floats = self._network.links[np.ix_(places, places)].T
        return coef


class BR(_OneNetwork):
    """Binary relevance: each label from the features alone.

    Parameters
    ----------
    {parameters}

    Attributes
    ----------
    {attributes}

    {example}
    """


@dataclass(kw_only=True, eq=False, repr=False)
class CC(_OneNetwork):
    """Classifier chain: each label from the features and the decisions on all earlier labels.

    Parameters
    ----------
    {order}
    {parameters}

    Attributes
    ----------
    {attributes}

    {example}
    """

    order: ArrayLike | None = None

    def _graph(self, trainer: Trainer) -> Graph:
        labels = np.arange(trainer.truth.shape[1])
        if isinstance(self.order, str):
            return Graph.chain(check_random_state(self.random_state).permutation(labels))
        order = labels if self.order is None else np.asarray(self.order)
        if not np.array_equal(np.sort(order), labels):
            raise ValueError(
                f"order must list each of the labels 0 to {labels[-1]} once. Got {self.order!r}."
            )
        return Graph.chain(order.astype(int))


@dataclass(kw_only=True, eq=False, repr=False)
class PCC(CC):
    """Probabilistic classifier chain: it predicts the likeliest whole label set.

    Each label is learnt from the features and all earlier labels. With up to 10 labels the search
    is exact. `predict_proba` sums over the sets kept, so `predict` is not simply its rounding.

    Parameters
    ----------
    beam_width : int, default=16
        With over 10 labels, how many sets the search keeps at each label.
    {order}
    {parameters}

    Attributes
    ----------
    {attributes}

    {example}
    """

    beam_width: int = 16

    def _search(self, design: Sparse) -> tuple[Bools, Floats]:
        # Only this estimator needs numba, which is slow to import.
        from lexacq.chains.beam import search

        network, places = self._network, self._network.graph.places
        every_set = 2 ** len(places)
        width = every_set if len(places) <= EXACT_LABELS else min(int(self.beam_width), every_set)
        own_scores = network.own_scores(design).astype(np.float64)
        likeliest, marginals = search(own_scores, network.links.astype(np.float64), width)
        return likeliest[:, places], np.minimum(marginals[:, places], 1)

    def _label_sets(self, design: Sparse) -> Bools:
        return self._search(design)[0]

    def _probabilities(self, design: Sparse) -> Floats:
        return self._search(design)[1]


@dataclass(kw_only=True, eq=False, repr=False)
class ECC(ChainClassifier):
    """Ensemble of classifier chains: the mean probability of several chains in random orders.

    Parameters
    ----------
    n_chains : int, default=10
        The number of chains.
    {parameters}

    Attributes
    ----------
    orders_ : list of arrays of shape (n_labels,)
        Each chain's order of the labels.

    {example}
    """

    n_chains: int = 10

    def _train(self, trainer: Trainer) -> list[Network]:
        random = check_random_state(self.random_state)
        self.orders_ = [random.permutation(trainer.truth.shape[1]) for _ in range(self.n_chains)]
        return [trainer.separately(Graph.chain(order)) for order in self.orders_]

    def _probabilities(self, design: Sparse) -> Floats:
        total = sum(network.probabilities(design, decision) for network in self._networks)
        return np.asarray(total / len(self._networks))


@dataclass(kw_only=True, eq=False, repr=False)
class LEAD(_OneNetwork):
    """Each label from the features and its parents in a Bayesian network.

    The network is learnt from the errors that the labels' classifiers make when each is alone.

    Parameters
    ----------
    {max_parents}
    {parameters}

    Attributes
    ----------
    {attributes}

    {example}
    """

    max_parents: int = 3

    def _graph(self, trainer: Trainer) -> Graph:
        return learn_graph(trainer.errors(), trainer.sample_weight, self.max_parents)


class JCC(CC):
    """Joint classifier chain: each label from the features and all earlier labels, on one loss.

    Units pass on probabilities, so a later label's loss also trains the earlier labels' units.

    Parameters
    ----------
    {order}
    {parameters}

    Attributes
    ----------
    {attributes}

    {example}
    """

    _joint = True


class JLEAD(LEAD):
    """Joint LEAD: each label from the features and its parents in a network, on one loss.

    The network is learnt from the errors that the labels' classifiers make when each is alone.
    Units pass on probabilities, so a label's loss also trains its parents' units.

    Parameters
    ----------
    {max_parents}
    {parameters}

    Attributes
    ----------
    {attributes}

    {example}
    """

    _joint = True
