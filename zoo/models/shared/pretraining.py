"""What a model tells `zoo pretrain` about itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np
import numpy.typing as npt

from zoo.core.settings import Settings
from zoo.domain.grammar import Sample
from zoo.models.shared.recipe import Builder
from zoo.pretrained.weight_files import WeightFile

if TYPE_CHECKING:
    from zoo.models.shared.model import NluModel


class Sources(Protocol):
    """The source domains."""

    @property
    def rows(self) -> Mapping[str, Sequence[int]]:
        """The numbers of each domain's utterances."""

    @property
    def slots(self) -> list[str]: ...

    def domain_slots(self) -> npt.NDArray[np.bool_]:
        """`[domains, slots]`: which slots each domain has."""

    def samples(self, numbers: Iterable[int]) -> list[tuple[Sample, int]]:
        """Each with the number of its domain."""


class Pretraining(NamedTuple):
    """How a model is pre-trained."""

    file: type[WeightFile]
    network: Callable[[Sources], Builder]
    shares: Callable[[Sources], npt.NDArray[Any]]
    """How often each domain is drawn."""
    result: Callable[["NluModel", Sources, str], WeightFile]
    """From the trained model, the sources and the run's identity."""
    settings: Settings
    """Changes to the model's defaults."""
    unused: Settings
    """The settings that only fine-tuning reads, each with the value that switches it off."""
