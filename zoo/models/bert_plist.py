"""BERT, fine-tuned with the list tags as its second sequence (Natarajan et al. 2020, section 2.2)."""

import keras
import numpy as np

from zoo.core.catalog import shipped_card
from zoo.layers.plists import AddPlistStates, PieceFeatures, PlistTokens, SecondSequence
from zoo.layers.words import in_batches
from zoo.models.shared.assembly import list_matcher
from zoo.models.shared.recipe import Network, Recipe
from zoo.models.shared.registry import register_model
from zoo.pretrained.encoders import Checkpoint


@register_model(**shipped_card("bert_plist"))
def bert_plist(recipe: Recipe) -> Network:
    settings, labels = recipe.settings, recipe.labels
    checkpoint = Checkpoint(recipe.encoder_name())
    tokenizer, combinations = checkpoint.tokenizer(), _combinations(recipe)
    new_pieces = 1 + 2 * len(labels.types) + len(combinations)
    bert = checkpoint.transformer(new_pieces=new_pieces, dropout=settings["dropout"], name="bert")
    kinds = {"pieces": "int32", "piece_present": "bool", "firsts": "int32"}
    inputs = recipe.word_inputs() | {
        name: keras.Input((None,), dtype=kind, name=name) for name, kind in kinds.items()
    }
    present, piece_present = inputs["present"], inputs["piece_present"]

    tokens = PlistTokens(bert.vocabulary_size - new_pieces, combinations)(
        recipe.list_dropout()(inputs["lists"])
    )
    [states] = bert(SecondSequence(tokenizer.closing)(inputs["pieces"], piece_present, tokens, present))
    states = keras.layers.Dropout(settings["dropout"])(states) * settings["output_gain"]
    words = AddPlistStates()(states, inputs["firsts"], piece_present, present)
    tags = keras.layers.Dense(labels.tag_count, kernel_initializer="zeros", name="slots")(words)
    sentence = states[:, 0] if settings["joint_intent"] else keras.ops.stop_gradient(states[:, 0])
    intent = keras.layers.Dense(len(labels.intents) + 1, kernel_initializer="zeros", name="intents")(sentence)
    return Network(PieceFeatures(tokenizer), keras.Model(inputs, {"intent": intent, "tags": tags}))


def _combinations(recipe: Recipe) -> list[list[int]]:
    """The rows of two or more list tags that words of the training samples have."""
    matcher = list_matcher(recipe.domain, recipe.settings)
    texts = [sample.phrase.text for sample in recipe.samples]
    found: set[tuple[int, ...]] = set()
    for _, words in in_batches(texts, 512):
        tags = matcher(words).numpy()
        found.update(map(tuple, tags[np.count_nonzero(tags, -1) > 1].tolist()))
    return sorted(map(list, found))
