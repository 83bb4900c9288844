"""What every layer promises: its config rebuilds it, padding changes nothing, and it can be trained."""

import json

import keras
import numpy as np
import pytest
import tensorflow as tf

import zoo.layers
from zoo.core.settings import resolve
from zoo.layers.base import Layer
from zoo.layers.clauses import ClauseCandidates, RequestSplitter
from zoo.layers.context import RequestContext
from zoo.layers.crf import CRF
from zoo.layers.decoder import AttentionDecoder, AttentionLSTMCell, EncoderAttention
from zoo.layers.exclusions import Exclusions
from zoo.layers.features import ChannelDropout, GazetteerIndicators
from zoo.layers.intents import BagOfWords, IntentVote, KernelClassifier, MaxOverWords, SentenceViews
from zoo.layers.lexicon import LEVELS, Is, pack
from zoo.layers.lists import ListMatcher
from zoo.layers.lookup import fingerprint
from zoo.layers.lstm import BiLSTM, FinalStates
from zoo.layers.memory import PhraseMemory
from zoo.layers.moods import MoodGuard, MoodReader
from zoo.layers.multitask import MultitaskBiLSTM
from zoo.layers.ngrams import SparseFeatures, SparseLinear, feature_keys
from zoo.layers.pieces import SentencePieces, WordPieces
from zoo.layers.plists import AddPlistStates, PieceFeatures, PlistEmbedding, PlistTokens, SecondSequence
from zoo.layers.search import SlotSearch
from zoo.layers.sentences import FrozenEncoder
from zoo.layers.shapes import WordShapes
from zoo.layers.slots import NamedSlots, TagVote
from zoo.layers.spans import SpanDecoder
from zoo.layers.spelling import Speller
from zoo.layers.transformer import Transformer
from zoo.layers.values import ValueLookup
from zoo.layers.vectors import NumberedWords, PieceVectors, UnknownWord, WordDropout, WordVectors
from zoo.layers.words import WordSplitter, split_words, strings
from zoo.pretrained.encoders import Checkpoint

TEXT, LONGER = "fly to New York", "book 2 seats from Oslo to the big apple, please"
VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "fly", "to", "new", "yo", "##rk"]


class Batch:
    """Inputs of every kind for some texts. Those of a row do not depend on the other rows."""

    def __init__(self, *texts):
        self.text = strings(texts)
        self.words = split_words(self.text)
        self.present = self.words["present"]
        self.lists = matcher()(self.words)
        self.pieces = WordPieces(VOCABULARY)(self.words)
        self.tags = self.lists[..., 0]

    def vectors(self, width):
        """A vector for each word, and 0 for padding."""
        angles = tf.cast(self.words["keys"] % 1009, tf.float32)[..., None] * tf.range(1.0, width + 1)
        return tf.sin(angles)

    def sentence(self, *shape):
        return tf.math.l2_normalize(tf.reshape(self.vectors(np.prod(shape))[:, 0], [-1, *shape]), -1)

    def spans(self):
        return SpanDecoder()(self.words, self.tags, self.vectors(1)[..., 0])


def matcher():
    return ListMatcher([["new york", "oslo"], ["york"]], [[], [r"\d+"]])


def speller():
    lexicon = pack(fingerprint(["yorks"]), [Is.REAL | Is.COMMON | Is.LISTED | 60 * LEVELS])
    return Speller(lexicon, lexicon, "ks", ["ks"], [["fly", "to", "new", "too"]])


def transformer():
    return Transformer(len(VOCABULARY), 8, 2, 2, 16, positions=8, dropout=0.1, taps=[1, 2])


def sentence_pieces():
    return Checkpoint(resolve(None, None, {})[1]["multilingual_encoder"]).tokenizer()


def word_vectors():
    return WordVectors(["fly", "New"], 4, ["<Yo", "rk>"])


def sparse_features():
    keys = feature_keys(Batch(TEXT).words)
    return SparseFeatures({kind: part[part != 0].numpy().tolist() for kind, part in keys.items()})


def plist_states(batch):
    pieces = batch.pieces
    joined = SecondSequence(3)(pieces["ids"], pieces["present"], batch.tags, batch.present)
    return tf.one_hot(joined["ids"], len(VOCABULARY)), pieces["firsts"], pieces["present"], batch.present


def request(batch):
    def same(text):
        return tf.fill(tf.shape(batch.text), text)

    return ({"intents": same("a"), "expected_slot": same("to"), "values": same("city\tPune")},)


def bag_of_words():
    return BagOfWords(Batch("fly to pune").words["keys"][0].numpy().tolist(), [1.0, 0.5, 2.0], 2)


def mood_reader():
    cues = dict.fromkeys(("prohibition", "harmless", "negation", "question", "lookup", "state"), "please")
    return MoodReader(cues, ["to"], [True], features=4)


def guard_inputs(batch):
    read = {"moods": tf.nn.softmax(batch.sentence(7)), "wording": batch.present}
    return tf.nn.softmax(batch.sentence(3)), read, batch.words["keys"]


def clause_parses(batch):
    rows = ClauseCandidates(", ")(batch.text)
    batch = Batch(*(text.decode() for text in rows.pop("text").numpy()))
    parses = {"intent": batch.tags[:, 0], "probability": batch.sentence(2)[:, 0], "asks": batch.present[:, 0]}
    parses |= {"tags": batch.tags, "listed": batch.tags > 0, "openings": batch.vectors(1)[..., 0]}
    return rows, parses | {
        "familiar": batch.present[:, 0],
        "raw": batch.words["raw"],
        "wording": batch.present,
        "present": batch.present,
        "starts": batch.words["starts"],
    }


# For each layer: how to make one, and its arguments for a Batch.
CASES = {
    AddPlistStates: (AddPlistStates, plist_states),
    AttentionDecoder: (lambda: AttentionDecoder(4), lambda b: (b.vectors(5), -b.vectors(5), b.present)),
    AttentionLSTMCell: (lambda: AttentionLSTMCell(4), lambda b: (b.sentence(6), [b.sentence(4)] * 2)),
    BiLSTM: (lambda: BiLSTM(4, l2=0.01), lambda b: (b.vectors(5), b.present)),
    CRF: (lambda: CRF(2), lambda b: (b.vectors(5), b.present)),
    ChannelDropout: (lambda: ChannelDropout([0.5, 0.0]), lambda b: (b.vectors(2),)),
    ClauseCandidates: (lambda: ClauseCandidates(", "), lambda b: (b.text,)),
    Exclusions: (lambda: Exclusions("to ", False, [1, 1]), lambda b: (b.spans(), b.sentence(2) > 0)),
    BagOfWords: (bag_of_words, lambda b: (b.words["keys"], tf.cast(b.present, tf.float32))),
    MoodGuard: (lambda: MoodGuard([[1] * 7, [1, *[0] * 6]], [5], [2], [5]), guard_inputs),
    MoodReader: (mood_reader, lambda b: (b.words, b.tags, b.tags > 0, b.vectors(4))),
    RequestSplitter: (lambda: RequestSplitter([False]), clause_parses),
    EncoderAttention: (lambda: EncoderAttention(4), lambda b: (b.vectors(5), b.present)),
    FinalStates: (FinalStates, lambda b: (b.vectors(4), b.present)),
    FrozenEncoder: (lambda: FrozenEncoder(WordPieces(VOCABULARY), transformer()), lambda b: (b.words,)),
    IntentVote: (lambda: IntentVote(10, 0.1, 0.3, 0.5), lambda b: (b.sentence(3), -b.sentence(3))),
    KernelClassifier: (lambda: KernelClassifier([3, 2], 2, 4, 3), lambda b: (b.sentence(2, 4),)),
    GazetteerIndicators: (GazetteerIndicators, lambda b: (b.lists,)),
    ListMatcher: (matcher, lambda b: (b.words,)),
    MaxOverWords: (MaxOverWords, lambda b: (-tf.abs(b.vectors(3)), b.present)),
    MultitaskBiLSTM: (lambda: MultitaskBiLSTM(3, 0.1), lambda b: (b.vectors(5), b.present, b.vectors(2))),
    NamedSlots: (lambda: NamedSlots(2, 3, 4, dropout=0.1), lambda b: (b.vectors(4),)),
    NumberedWords: (lambda: NumberedWords(word_vectors(), ["to", "new"]), lambda b: (b.words,)),
    PhraseMemory: (lambda: PhraseMemory([TEXT], [1], [[0, 0, 1, 2]]), lambda b: (b.words,)),
    PieceFeatures: (lambda: PieceFeatures(WordPieces(VOCABULARY)), lambda b: (b.words,)),
    PieceVectors: (lambda: PieceVectors(WordPieces(VOCABULARY), len(VOCABULARY), 4), lambda b: (b.words,)),
    PlistEmbedding: (lambda: PlistEmbedding(3), lambda b: (b.lists,)),
    PlistTokens: (lambda: PlistTokens(9, [[2, 1]]), lambda b: (b.lists,)),
    RequestContext: (lambda: RequestContext(["a", "b"], ["to"], ["city"], [0]), request),
    SecondSequence: (
        lambda: SecondSequence(3),
        lambda b: (b.pieces["ids"], b.pieces["present"], b.tags, b.present),
    ),
    SentencePieces: (sentence_pieces, lambda b: (b.words,)),
    SentenceViews: (SentenceViews, lambda b: (b.sentence(2, 4), b.vectors(8), b.vectors(1)[..., 0])),
    SlotSearch: (
        lambda: SlotSearch([1.0, 2.0]),
        lambda b: (*CRF(2).potentials(b.vectors(5)), b.vectors(5) > 0.5, b.words),
    ),
    SpanDecoder: (SpanDecoder, lambda b: (b.words, b.tags, b.vectors(1)[..., 0])),
    SparseFeatures: (sparse_features, lambda b: (b.words,)),
    SparseLinear: (lambda: SparseLinear(2, 3, l2=0.1, idf=[1.0, 2.0]), lambda b: (b.lists,)),
    Speller: (speller, lambda b: (b.words,)),
    TagVote: (lambda: TagVote(0.5), lambda b: (b.vectors(5), b.vectors(3))),
    Transformer: (transformer, lambda b: (b.pieces,)),
    UnknownWord: (UnknownWord, lambda b: (b.vectors(3),)),
    ValueLookup: (
        lambda: ValueLookup([[("NY", ["new york"], "1")]]),
        lambda b: ({**b.spans(), "type": b.spans()["slot"]},),
    ),
    WordDropout: (lambda: WordDropout(0.5), lambda b: (b.vectors(3),)),
    WordPieces: (lambda: WordPieces(VOCABULARY), lambda b: (b.words,)),
    WordShapes: (WordShapes, lambda b: (b.words,)),
    WordSplitter: (WordSplitter, lambda b: (b.text,)),
    WordVectors: (word_vectors, lambda b: (b.words,)),
}


@pytest.fixture(params=CASES, ids=lambda kind: kind.__name__)
def case(request):
    """A layer with random weights, and the function that gives its arguments."""
    make, arguments = CASES[request.param]
    layer = make()
    layer(*arguments(Batch(TEXT)))
    random = np.random.default_rng(0)
    for weight in layer.weights:
        if weight.dtype.startswith("float"):
            weight.assign(random.normal(0, 0.5, weight.shape))
    return layer, arguments


def assert_same(expected, actual):
    """`actual` may have more rows and more padding."""
    for wanted, got in zip(keras.tree.flatten(expected), keras.tree.flatten(actual), strict=True):
        wanted, got = np.asarray(wanted), np.asarray(got)[tuple(map(slice, wanted.shape))]
        if wanted.dtype.kind == "f":
            np.testing.assert_allclose(got, wanted, atol=1e-4)
        else:
            np.testing.assert_array_equal(got, wanted)


def test_every_layer_has_a_case():
    ours = {kind for kind in keras.saving.get_custom_objects().values() if issubclass(kind, Layer)}
    assert {kind for kind in ours if not kind.__subclasses__()} <= CASES.keys()


def test_every_layer_is_exported_by_name():
    for kind in CASES:
        assert getattr(zoo.layers, kind.__name__) is kind


def test_the_config_keeps_the_dtype(case):
    layer, _ = case
    twin = type(layer).from_config(layer.get_config() | {"dtype": "float64"})
    assert twin.get_config()["dtype"] == twin.dtype == "float64"


def test_the_config_rebuilds_the_layer(case):
    layer, arguments = case
    inputs = arguments(Batch(TEXT, LONGER))
    config = json.loads(json.dumps(keras.saving.serialize_keras_object(layer)))
    twin = keras.saving.deserialize_keras_object(config)
    twin(*inputs)
    twin.set_weights(layer.get_weights())
    assert_same(layer(*inputs), twin(*inputs))


def test_padding_and_other_rows_change_nothing(case):
    layer, arguments = case
    assert_same(layer(*arguments(Batch(TEXT))), layer(*arguments(Batch(TEXT, LONGER, ""))))


def test_a_training_step_moves_every_trainable_weight(case):
    layer, arguments = case
    batch = Batch(TEXT, LONGER)
    before = [weight.numpy() for weight in layer.trainable_weights]
    with tf.GradientTape() as tape:
        if isinstance(layer, CRF):
            outputs = layer.negative_log_likelihood(batch.vectors(5), batch.tags, batch.present)
        else:
            outputs = layer(*arguments(batch), training=True)
        floats = [output for output in keras.tree.flatten(outputs) if output.dtype == tf.float32]
        loss = sum(tf.reduce_sum(tf.sin(output)) for output in floats)
    assert np.isfinite(loss)
    if before:
        keras.optimizers.Adam(0.1).apply(
            tape.gradient(loss, layer.trainable_weights), layer.trainable_weights
        )
    for old, weight in zip(before, layer.trainable_weights, strict=True):
        assert not np.array_equal(old, weight.numpy()), weight.path
