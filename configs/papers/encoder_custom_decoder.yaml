# The preset "paper": Natarajan et al. (2020), sections 2.3 and 3.3.
# The paper's vectors need a download: --set vectors=glove-wiki-gigaword-300.
model: encoder_custom_decoder
settings:
  plist_dim: 64
  units: 128
  decoder_units: 128
  candidate: sigmoid
  attention: previous
  train_vectors: true
  batch_size: 64
  learning_rate: 0.001
  # The paper does not say how long it trains.
  min_steps: 400
  # Our additions, switched off. Training sees the phrases as they were written.
  samples: 1
  joint_intent: false
  dropout: 0.0
  word_dropout: 0.0
  decay: false
  swap_share: 0.0
  invent_share: 0.0
  reword_share: 0.0
  out_of_scope_share: 0.0
  reply_share: 0.0
  extend_lists: false
  list_dropout: 0.0
  read_wording: false
  spelling: false
  remember_phrases: false
  clip_norm: 0.0
