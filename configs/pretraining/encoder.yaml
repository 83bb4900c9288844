# The settings of `zoo pretrain --model encoder`.
settings:
  teacher: sentence-transformers/all-MiniLM-L6-v2  # a BERT sentence encoder's hub name or folder
  blocks: 3                # how many of the teacher's the encoder starts from, evenly spaced
  steps: 4500
  batch_size: 36           # labelled utterances a step, from two domains
  general_utterances: 10   # further ones a step, from the domains that have no labels
  composed_utterances: 12  # further ones a step, in English: commands negated, questioned or joined
  learning_rate: 0.0003    # the encoder's; the layers on top of it learn eight times as fast
  projection: 128          # the tagger's sizes, which transformer_crf must have too
  units: 128
  dropout: 0.2
  case_dropout: 0.3
