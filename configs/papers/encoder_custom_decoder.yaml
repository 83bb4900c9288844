# The settings that Natarajan et al. (2020, section 3.3) state. The vectors are downloaded.
model: encoder_custom_decoder
settings:
  vectors: glove-wiki-gigaword-300
  plist_dim: 64
  units: 128
  decoder_units: 128
  candidate: sigmoid
  batch_size: 64
  learning_rate: 0.001
