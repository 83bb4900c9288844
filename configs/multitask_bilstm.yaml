description: A shared bi-LSTM under a slot and an intent bi-LSTM, from a pre-trained trunk (Goyal 2018)
beyond_paper: a CRF with beam search, a word classifier, comparison with examples, and out-of-scope refusal
settings:
  pretrained: true         # the shipped English trunk; false; or a folder from `zoo pretrain`
  transfer: auto           # which bi-LSTMs start from the trunk: shared, all, or auto (shared if there are lists)
  vectors: auto            # a file, a gensim-data name or an encoder; auto: the shipped ones for English
  multilingual_vectors: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2   # for auto in other languages
  vector_limit: 100000     # words kept from a file
  vector_width: 192        # principal components kept of an encoder's embeddings
  vocabulary: 6000         # the commonest words get a learned embedding
  embedding_width: 64      # the paper: 300
  units: 128
  gazetteer_gain: 4.0      # multiplies the list indicators, so that a few of them count beside 256 LSTM states
  dropout: 0.3
  word_dropout: 0.3        # how often training hides a word's learned embedding
  l1: 0.000001
  l2: 0.00001
  samples: 3000            # the paper: 50,000
  # Not in the paper:
  crf: true                # false: a softmax on each word, which ignores repeat_cost and listed_bonus
  repeat_cost: 2.0         # scales the penalty for filling a slot twice that the phrases fill once; 0: none
  listed_bonus: 2.5        # added in decoding to the log-score of a slot that is exactly a list value
  list_prior: 3.0          # the initial weight from a list's match to its own slots' tags; 0: no such connection
  word_weight: 0.3         # the weight of a classifier of single words, beside the bi-LSTMs'; 0: none
  compare_intents: true    # also find the intent by comparing the utterance's word vectors with the phrases'
  intent_examples: 2500    # the most phrases that an utterance is compared with
  head_weight: 0.2         # the weight of the intent bi-LSTM, beside those comparisons
  growth: 0.5
