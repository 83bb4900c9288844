"""A BERT encoder, laid out for speed on a CPU."""

from collections.abc import Callable, Sequence
from typing import Any

import keras
import tensorflow as tf

from zoo.layers.base import Layer, Shape, Tensor, Tensors, forbid

# oneDNN lays weights out once, to suit the first request. It would choose a layout for fewer rows than this
# that takes more than twice as long on most utterances, so a shorter one is padded.
_FEWEST_ROWS = 7


class Transformer(Layer):
    """From `ids`, `present` and optionally `segments`, each `[batch, pieces]`, to hidden states.

    Returns `[batch, pieces, width]` for each of `taps`: 0 is the embedding and `depth` the last
    block. States are 0 at padding, which costs no matrix products. Pieces past `positions` share
    the last position. Weights start at 0, to be filled from a checkpoint.

    With `compact`, the pieces' table holds 8-bit integers and a scale for each row, and is not trained.
    Under the dtype policy `mixed_bfloat16`, only the matrix products are in bfloat16.
    """

    def __init__(
        self,
        vocabulary_size: int,
        width: int,
        depth: int,
        heads: int,
        inner_width: int,
        positions: int = 512,
        epsilon: float = 1e-12,
        dropout: float = 0.0,
        taps: Sequence[int] = (-1,),
        compact: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs | {"autocast": False})
        self._keep(compact=compact)
        self._keep(vocabulary_size=vocabulary_size, width=width, depth=depth, heads=heads, taps=taps)
        self._keep(inner_width=inner_width, positions=positions, epsilon=epsilon, dropout=dropout)
        self._seeds = keras.random.SeedGenerator() if dropout else None
        shapes: dict[str, Shape] = {
            "pieces": (vocabulary_size, width),
            "positions": (positions, width),
            "segments": (2, width),
        }
        shapes |= {"norm_scale": (width,), "norm_bias": (width,)}
        products = {"qkv": (width, 3 * width), "mix": (width, width)}
        products |= {"expand": (width, inner_width), "shrink": (inner_width, width)}
        for block in range(depth):
            for name, shape in products.items():
                shapes |= {f"{name}{block}_kernel": shape, f"{name}{block}_bias": shape[1:]}
            shapes |= {
                f"{name}{block}_norm_{part}": (width,)
                for name in ("mix", "shrink")
                for part in ("scale", "bias")
            }
        options: dict[str, dict[str, Any]] = {}
        if compact:
            shapes["piece_scales"] = (vocabulary_size, 1)
            options = {"pieces": {"dtype": "int8", "trainable": False}, "piece_scales": {"trainable": False}}
        parts = {
            name: self.add_weight(shape, "zeros", name=name, autocast=False, **options.get(name, {}))
            for name, shape in shapes.items()
        }
        self._keep(parts=parts)
        self.built = True

    def call(self, pieces: Tensors, training: bool = False) -> list[Tensor]:
        present = pieces["present"]
        places = tf.where(present)
        places = tf.pad(places, [[0, tf.maximum(_FEWEST_ROWS - tf.shape(places)[0], 0)], [0, 0]])
        # For each padded place, the row of the packed states that it reads.
        rows = tf.reshape(tf.cumsum(tf.cast(tf.reshape(present, [-1]), tf.int32)) - 1, tf.shape(present))
        segments = tf.gather_nd(pieces["segments"], places) if "segments" in pieces else 0
        x = (
            self.embed(tf.gather_nd(pieces["ids"], places))
            + tf.gather(self.parts["positions"].value, tf.minimum(places[:, 1], self.positions - 1))
            + tf.gather(self.parts["segments"].value, segments)
        )
        states = [self._drop(self._normalize(x, "norm"), training)]
        attend = self._attention(present, rows, places)
        for block in range(self.depth):
            x = states[-1]
            x = self._residual(x, attend(self._dense(x, f"qkv{block}")), f"mix{block}", training)
            inner = tf.nn.gelu(self._dense(x, f"expand{block}"))
            states.append(self._residual(x, inner, f"shrink{block}", training))
        keep = tf.cast(present, tf.float32)[..., None]
        return [tf.gather(states[tap], rows) * keep for tap in self.taps]

    def embed(self, ids: Tensor) -> Tensor:
        """The pieces' own vectors, before any context."""
        rows = tf.cast(tf.gather(self.parts["pieces"].value, ids), tf.float32)
        return rows * tf.gather(self.parts["piece_scales"].value, ids) if self.compact else rows

    def compute_output_shape(self, pieces_shape: dict[str, Shape]) -> list[Shape]:
        return [(*pieces_shape["ids"], self.width) for _ in self.taps]

    def _attention(self, present: Tensor, rows: Tensor, places: Tensor) -> Callable[[Tensor], Tensor]:
        """From packed queries, keys and values to the packed result. One gather both pads and transposes."""
        size, heads = self.width // self.heads, tf.range(self.heads)
        starts = 3 * self.heads * rows[:, None] + heads[:, None]
        padding = [starts + part * self.heads for part in range(3)]  # each [batch, heads, pieces]
        row, place = tf.split(tf.cast(places, tf.int32), 2, -1)
        packing = (row * self.heads + heads) * tf.shape(present)[1] + place
        blind = forbid(present)[:, None, None, :]

        def attend(qkv: Tensor) -> Tensor:
            qkv = tf.reshape(qkv, [-1, size])
            queries, keys, values = (tf.gather(qkv, indices) for indices in padding)
            weights = tf.nn.softmax(tf.matmul(queries, keys, transpose_b=True) * size**-0.5 + blind)
            mixed = tf.reshape(tf.matmul(weights, values), [-1, size])
            return tf.reshape(tf.gather(mixed, packing), [-1, self.width])

        return attend

    def _residual(self, x: Tensor, update: Tensor, name: str, training: bool) -> Tensor:
        return self._normalize(x + self._drop(self._dense(update, name), training), f"{name}_norm")

    def _dense(self, x: Tensor, name: str) -> Tensor:
        factors = (tf.cast(factor, self.compute_dtype) for factor in (x, self.parts[f"{name}_kernel"].value))
        return tf.nn.bias_add(tf.cast(tf.matmul(*factors), tf.float32), self.parts[f"{name}_bias"].value)

    def _normalize(self, x: Tensor, name: str) -> Tensor:
        x -= tf.reduce_mean(x, -1, keepdims=True)
        x *= tf.math.rsqrt(tf.reduce_mean(tf.square(x), -1, keepdims=True) + self.epsilon)
        return x * self.parts[f"{name}_scale"].value + self.parts[f"{name}_bias"].value

    def _drop(self, x: Tensor, training: bool) -> Tensor:
        return keras.random.dropout(x, self.dropout, seed=self._seeds) if training and self.dropout else x
