# The preset "paper": the pre-trained network of Goyal et al. (2018), sections 3, 4.1 and 4.2.
# For the paper's baseline, add --set pretrained=false.
model: multitask_bilstm
settings:
  pretrained: true
  transfer: auto
  embedding_width: 300     # the shipped trunk fills the first 64 dimensions, and the others start at 0
  samples: 50000
  swap_share: 1.0          # a sample is a carrier phrase with values drawn for its slots
  # The paper names no batch size and no number of passes. This is one pass over the samples.
  batch_size: 64
  min_steps: 782
  # Our additions, switched off.
  gazetteer_gain: 1.0
  word_dropout: 0.0
  crf: false
  list_prior: 0.0
  word_weight: 0.0
  compare_intents: false
  growth: 0.0
  decay: false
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
