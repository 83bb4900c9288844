# The preset "paper": Natarajan et al. (2020), sections 2.2 and 3.2.
# This learning rate is ten times the default, and too high for BERT: see docs/papers.md.
model: bert_plist
settings:
  batch_size: 64
  learning_rate: 0.001
  # The paper does not say how long it trains.
  min_steps: 50
  # Our additions, switched off. Training sees the phrases as they were written.
  samples: 1
  joint_intent: false
  output_gain: 1.0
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
