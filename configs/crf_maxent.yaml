description: A feature-based CRF for slots and a MaxEnt classifier for intents (Goyal 2018)
beyond_paper: made-up and reworded samples, out-of-scope refusal, and list dropout
settings:
  features: 20000          # how many are kept of each kind: word contexts, terms and character n-grams
  crf_l1: 0.01             # these four penalties are weighed against the loss summed over the domain's phrases
  crf_l2: 0.03
  maxent_l1: 0.001
  maxent_l2: 0.02
  batch_size: 32
  learning_rate: 0.1
  min_steps: 200
