"""Keras layers. They know nothing of files, domains or servers. Importing this registers them all."""

# ruff: noqa: E402

from zoo.core.backend import import_tensorflow

import_tensorflow()

from zoo.layers.base import Layer as Layer
from zoo.layers.clauses import ClauseCandidates as ClauseCandidates
from zoo.layers.clauses import RequestSplitter as RequestSplitter
from zoo.layers.context import RequestContext as RequestContext
from zoo.layers.crf import CRF as CRF
from zoo.layers.decoder import AttentionDecoder as AttentionDecoder
from zoo.layers.decoder import AttentionLSTMCell as AttentionLSTMCell
from zoo.layers.decoder import EncoderAttention as EncoderAttention
from zoo.layers.exclusions import Exclusions as Exclusions
from zoo.layers.features import ChannelDropout as ChannelDropout
from zoo.layers.features import GazetteerIndicators as GazetteerIndicators
from zoo.layers.intents import BagOfWords as BagOfWords
from zoo.layers.intents import IntentVote as IntentVote
from zoo.layers.intents import KernelClassifier as KernelClassifier
from zoo.layers.intents import MaxOverWords as MaxOverWords
from zoo.layers.intents import SentenceViews as SentenceViews
from zoo.layers.lists import ListMatcher as ListMatcher
from zoo.layers.lstm import BiLSTM as BiLSTM
from zoo.layers.lstm import FinalStates as FinalStates
from zoo.layers.memory import PhraseMemory as PhraseMemory
from zoo.layers.moods import MoodGuard as MoodGuard
from zoo.layers.moods import MoodReader as MoodReader
from zoo.layers.multitask import MultitaskBiLSTM as MultitaskBiLSTM
from zoo.layers.ngrams import SparseFeatures as SparseFeatures
from zoo.layers.ngrams import SparseLinear as SparseLinear
from zoo.layers.pieces import SentencePieces as SentencePieces
from zoo.layers.pieces import WordPieces as WordPieces
from zoo.layers.plists import AddPlistStates as AddPlistStates
from zoo.layers.plists import PieceFeatures as PieceFeatures
from zoo.layers.plists import PlistEmbedding as PlistEmbedding
from zoo.layers.plists import PlistTokens as PlistTokens
from zoo.layers.plists import SecondSequence as SecondSequence
from zoo.layers.search import SlotSearch as SlotSearch
from zoo.layers.sentences import FrozenEncoder as FrozenEncoder
from zoo.layers.shapes import WordShapes as WordShapes
from zoo.layers.slots import NamedSlots as NamedSlots
from zoo.layers.slots import TagVote as TagVote
from zoo.layers.spans import SpanDecoder as SpanDecoder
from zoo.layers.spelling import Speller as Speller
from zoo.layers.transformer import Transformer as Transformer
from zoo.layers.values import ValueLookup as ValueLookup
from zoo.layers.vectors import NumberedWords as NumberedWords
from zoo.layers.vectors import PieceVectors as PieceVectors
from zoo.layers.vectors import StaticVectors as StaticVectors
from zoo.layers.vectors import UnknownWord as UnknownWord
from zoo.layers.vectors import WordDropout as WordDropout
from zoo.layers.vectors import WordVectors as WordVectors
from zoo.layers.words import WordSplitter as WordSplitter
