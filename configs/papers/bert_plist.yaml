# The settings that Natarajan et al. (2020, section 3.2) state. At this rate BERT learns nothing: see docs/papers.md.
model: bert_plist
settings:
  batch_size: 64
  learning_rate: 0.001
  output_gain: 1.0
