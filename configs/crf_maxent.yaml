description: A feature-based CRF for slots and a MaxEnt classifier for intents (Goyal 2018)
settings:
  features: 20000          # the commonest of each kind are kept
  crf_l1: 0.01             # penalties, against the loss summed over the phrases
  crf_l2: 0.03
  maxent_l1: 0.001
  maxent_l2: 0.02
  batch_size: 32
  learning_rate: 0.1
  min_steps: 200
