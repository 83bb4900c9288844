model: transformer_crf
space:
  units: [64, 128, 256]
  dropout: {min: 0.1, max: 0.5, step: 0.1}
  learning_rate: {min: 0.001, max: 0.01, sampling: log}
  swap_share: {min: 0.3, max: 0.9, step: 0.15}
