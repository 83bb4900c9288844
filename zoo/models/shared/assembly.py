"""Put a model together: its own network inside the shared text handling."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from zoo.core.settings import Settings, StrPath, placeholder_sizes, resolve
from zoo.domain import load_domain
from zoo.domain.builtin_hints import builtin_patterns, builtin_samples
from zoo.domain.grammar import annotated_values
from zoo.domain.roles import counterparts
from zoo.domain.types import Domain, Intent, Phrase, SlotType
from zoo.layers.crf import CRF
from zoo.layers.lists import ListMatcher
from zoo.layers.memory import PhraseMemory
from zoo.layers.spelling import Speller
from zoo.layers.values import ValueLookup
from zoo.layers.words import in_batches
from zoo.models.shared.labels import Labels, types_of
from zoo.models.shared.model import NluModel
from zoo.models.shared.optimizer import FusedAdam
from zoo.models.shared.recipe import Builder, Recipe
from zoo.models.shared.registry import find_entry
from zoo.models.shared.seeds import draw_seed, seeded
from zoo.models.shared.spelling import spelling_for
from zoo.models.shared.wording import wording_layers


def build(
    name: str | None = None,
    domain: Domain | StrPath | None = None,
    *,
    preset: str | None = None,
    config: StrPath | None = None,
    seed: int | None = None,
    **settings: Any,
) -> NluModel:
    """A compiled, untrained model.

    Args:
        name: One of `list_models()`.
        domain: Without one the model has placeholder labels, which is enough to look at the architecture.
        preset: A named set of settings, such as "paper".
        config: A YAML file of settings, which override the preset's.
        seed: Decides the weights. Without it, `keras.utils.set_random_seed` does.
        settings: They override all others. `zoo models NAME` lists them.
    """
    name, settings = resolve(name, config, settings | {"preset": preset})
    domain = _placeholder_domain() if domain is None else as_domain(domain)
    return assemble(name, Recipe.of(domain, settings, draw_seed() if seed is None else seed))


def assemble(name: str, recipe: Recipe, build_network: Builder | None = None) -> NluModel:
    """The registered model, or else the given network, inside the text handling."""
    domain, labels, settings = recipe.domain, recipe.labels, recipe.settings
    build_network = build_network or find_entry(name).build
    with seeded(recipe.seed):
        network = build_network(recipe)
    varied, speller = spelling_for(domain, settings)
    remembered = [phrase for phrase in (*domain.phrases(), *domain.out_of_scope) if not phrase.has_blanks]
    model = NluModel(
        labels,
        settings,
        matcher=list_matcher(varied, settings),
        featurizer=network.featurizer,
        scorer=network.scorer,
        crf=CRF(len(labels.slots), network.learn_transitions, network.transition_gain),
        memory=_memory(remembered if settings["remember_phrases"] else [], labels, speller),
        lookup=ValueLookup([kind.values for kind in types_of(varied).values()]),
        search=network.search,
        speller=speller,
        name=name,
        **(wording_layers(recipe, network, speller) if settings["read_wording"] else {}),
    )
    model.compile(
        optimizer=FusedAdam(settings["learning_rate"], global_clipnorm=settings["clip_norm"] or None)
    )
    return model


def as_domain(domain: Domain | StrPath) -> Domain:
    return domain if isinstance(domain, Domain) else load_domain(domain)


def list_matcher(domain: Domain, settings: Settings) -> ListMatcher:
    if not domain.types:
        return ListMatcher([[]], [[]])
    annotated = annotated_values(domain)
    alike = counterparts(domain) if settings["extend_lists"] and settings["swap_share"] else {}
    lists, patterns = [], []
    for name, kind in domain.types.items():
        phrases = []
        for source in (name, *sorted(alike.get(name, ()))):
            phrases += [
                form for value in domain.types[source].values for form in (value.text, *value.synonyms)
            ]
            if settings["extend_lists"] and not kind.closed and not kind.free_text:
                phrases += annotated[source]
        lists.append([*phrases, *builtin_samples(domain, name, annotated[name])])
        patterns.append([*kind.patterns, *builtin_patterns(domain, name, annotated[name])])
    return ListMatcher(lists, patterns)


def _memory(phrases: Sequence[Phrase], labels: Labels, speller: Speller) -> PhraseMemory:
    tags: list[list[int]] = [[] for _ in phrases]
    for rows, words in in_batches([phrase.text for phrase in phrases], 1024):
        for row, row_tags in zip(
            rows, labels.tag([phrases[row] for row in rows], speller(words)), strict=True
        ):
            tags[row] = np.trim_zeros(row_tags, "b").tolist()
    intents = [labels.intent_number(phrase.intent) for phrase in phrases]
    return PhraseMemory([phrase.text for phrase in phrases], intents, tags)


def _placeholder_domain() -> Domain:
    sizes = placeholder_sizes()
    slots = {f"slot_{n}": f"slot_{n}" for n in range(sizes["slots"])}
    names = [f"intent_{n}" for n in range(sizes["intents"])]
    intents = {name: Intent([Phrase(name, name)], slots) for name in names}
    return Domain("placeholder", intents, dict.fromkeys(slots, SlotType()))
