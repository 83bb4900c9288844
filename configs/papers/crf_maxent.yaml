# The preset "paper": the baseline of Goyal et al. (2018), sections 3 and 4.3.
model: crf_maxent
settings:
  samples: 50000
  swap_share: 1.0          # a sample is a carrier phrase with values drawn for its slots
  # The paper names no optimizer. This is one pass over the samples, at a rate that falls so as to converge.
  batch_size: 128
  min_steps: 391
  # Our additions, switched off.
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
