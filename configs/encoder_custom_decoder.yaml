description: A bi-LSTM encoder with plist embeddings, and an attention decoder (Natarajan 2020)
beyond_paper: sampled training data, out-of-scope refusal, an intent head, dropout, and frozen vectors for all words
settings:
  vectors: auto            # a file, a gensim-data name or an encoder; auto: the shipped ones for English
  multilingual_vectors: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2   # for auto in other languages
  vector_limit: 100000     # words kept from a file
  vector_width: 192        # principal components kept of an encoder's embeddings
  train_vectors: false     # true: only the training words have vectors, and these are trained
  plist_dim: 64            # the width of each list's embedding
  units: 128
  decoder_units: 128
  candidate: tanh          # equation 4's activation; the paper prints sigmoid
  attention: all           # the encoder states that a word attends to; previous: only those before it
  joint_intent: true       # the intent's loss also trains the shared layers; false: only the intent's own
  dropout: 0.3
  word_dropout: 0.05       # how often training sees a word as unknown
  batch_size: 16           # the paper: 64
  learning_rate: 0.003     # the paper: 0.001
  min_steps: 500
  samples: 3000
