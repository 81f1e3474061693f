"""Fit the units of a graph to examples, one by one or all together."""

from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from lexacq.chains.losses import Loss
from lexacq.chains.network import Graph, Network
from lexacq.chains.newton import minimise
from lexacq.chains.objectives import Inputs, Joint, Separate
from lexacq.support.arrays import Bools, Floats, Sparse
from lexacq.support.threads import parallel_map

# Separate units share each pass over the features in blocks of about this many. Wider blocks fall
# out of the cache. It does not follow the number of threads, so that the result does not.
BLOCK = 32
# The score of a label that never varies: its probability rounds to exactly 0 or 1.
CERTAIN = 100.0


@dataclass(frozen=True)
class Trainer:
    """Examples and settings, with a log of how each descent ended."""

    design: Sparse
    truth: Bools  # examples x labels
    sample_weight: Floats
    C: float
    loss: Loss
    tol: float
    max_iter: int
    endings: list[tuple[int, bool]] = field(default_factory=list)  # steps, and if it converged

    def separately(self, graph: Graph) -> Network:
        """Train each unit alone, on its parents' true values."""
        truth, edges, weights = self._start(graph)
        inputs = Inputs(sparse.hstack([self.design, sparse.csr_array(truth)], format="csr"))

        def train(units: slice) -> None:
            costs = self.C * self.sample_weight
            objective = Separate(inputs, truth[:, units], costs, edges[:, units], self.loss)
            weights[:, units] = self._minimise(objective, weights[:, units].copy())

        blocks = np.array_split(np.arange(len(edges)), -(-len(edges) // BLOCK))
        parallel_map(train, [slice(block[0], block[-1] + 1) for block in blocks])
        return self._finish(graph, weights)

    def jointly(self, graph: Graph) -> Network:
        """Train all the units on one loss, each on its parents' predicted probabilities."""
        truth, edges, weights = self._start(graph)
        objective = Joint(Inputs(self.design), truth, self.C * self.sample_weight, edges, self.loss)
        return self._finish(graph, self._minimise(objective, weights))

    def errors(self) -> Floats:
        """Return the errors of units that see only the features: y - p, for the logistic loss."""
        independent = self.separately(Graph.empty(self.truth.shape[1]))
        signs = 2.0 * self.truth - 1
        _, slopes, _ = self.loss(signs * independent.own_scores(self.design))
        return -signs * slopes

    def _start(self, graph: Graph) -> tuple[Bools, Bools, Floats]:
        """Return the labels by place, the edges worth training, and the first weights."""
        truth = np.ascontiguousarray(self.truth[:, graph.order])
        varies = _varies(truth)
        weights = np.zeros((self.design.shape[1] + len(varies), len(varies)))
        present, absent = self.sample_weight @ truth, self.sample_weight @ ~truth
        weights[0] = np.log((1 + self.C * present) / (1 + self.C * absent))
        return truth, graph.edges & np.outer(varies, varies), weights

    def _minimise(self, objective: Separate | Joint, weights: Floats) -> Floats:
        solution = minimise(objective, weights, tol=self.tol, max_iter=self.max_iter)
        self.endings.append((solution.steps, solution.converged))
        return solution.weights

    def _finish(self, graph: Graph, weights: Floats) -> Network:
        constant = ~_varies(self.truth)[graph.order]
        weights[:, constant] = 0
        weights[0, constant] = np.where(self.truth[0, graph.order[constant]], CERTAIN, -CERTAIN)
        return Network(graph, weights.astype(self.design.dtype, copy=False))


def _varies(truth: Bools) -> Bools:
    return np.asarray((truth != truth[0]).any(axis=0))
