"""The optimiser: orthogonalised momentum (Muon) for the convolutions, Adam for the rest."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

ADAM_SHARE = 0.15  # Adam's rate over Muon's


def orthogonalised(matrix: Tensor) -> Tensor:
    """Five Newton-Schulz steps towards the nearest matrix whose singular values are all 1."""
    tall = matrix.shape[0] > matrix.shape[1]
    x: Tensor = (matrix.T if tall else matrix) / (matrix.norm() + 1e-9)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x.T if tall else x


class Muon:
    def __init__(self, parameters: Iterable[nn.Parameter], rate: float) -> None:
        self.rate = rate
        self.matrices: list[nn.Parameter] = []
        others: list[nn.Parameter] = []
        for parameter in parameters:
            is_matrix = parameter.dim() == 4 and min(parameter.shape[:2]) > 3
            (self.matrices if is_matrix else others).append(parameter)
        self.momenta = [torch.zeros_like(matrix) for matrix in self.matrices]
        self.adam = torch.optim.Adam(others, betas=(0.9, 0.99))

    @torch.no_grad()
    def step(self, schedule: float) -> None:
        rate = self.rate * schedule
        self.adam.param_groups[0]["lr"] = ADAM_SHARE * rate
        self.adam.step()
        self.adam.zero_grad()
        for matrix, momentum in zip(self.matrices, self.momenta, strict=True):
            if matrix.grad is not None:
                ahead = matrix.grad + 0.9 * momentum.mul_(0.9).add_(matrix.grad)
                update = orthogonalised(ahead.reshape(len(matrix), -1))
                matrix.mul_(1 - 0.02 * rate).sub_(update.reshape(matrix.shape), alpha=rate)
                matrix.grad = None

    def state_dict(self) -> dict[str, Any]:
        return {"momenta": self.momenta, "adam": self.adam.state_dict()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.momenta = state["momenta"]
        self.adam.load_state_dict(state["adam"])
