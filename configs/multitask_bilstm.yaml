description: A shared bi-LSTM under a slot and an intent bi-LSTM, from a pre-trained trunk (Goyal 2018)
settings:
  pretrained: true         # the shipped English trunk; false; or a folder from `zoo pretrain`
  transfer: auto           # shared: the bottom bi-LSTM; all: all three; auto: all, unless there are gazetteers
  vectors: auto            # a file, a gensim-data name or an encoder; auto: the shipped ones for English
  multilingual_vectors: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2   # auto, otherwise
  vector_limit: 100000     # words kept from a file
  vector_width: 192        # principal components kept of an encoder's embeddings
  vocabulary: 6000         # the commonest words get a learned embedding
  embedding_width: 64      # the paper: 300
  units: 128
  gazetteer_gain: 4.0      # an indicator's value, so that a few of them count beside 256 states
  dropout: 0.3
  word_dropout: 0.3        # how often training hides a word's learned embedding
  l1: 0.000001
  l2: 0.00001
  samples: 3000            # the paper: 50,000
  # Not in the paper:
  crf: true                # false: a softmax on each word, without the next two settings
  repeat_cost: 2.0         # how hard decoding avoids filling twice a slot that the phrases fill once; 0: not at all
  listed_bonus: 2.5        # what decoding adds for a slot that is exactly a list value
  list_prior: 3.0          # what a match adds at first to the score of its own slots; 0: no such shortcut
  word_weight: 0.3         # the weight of a classifier of single words, beside the bi-LSTMs'; 0: none
  compare_intents: true    # also compare the utterance's vectors with the phrases', by the next two settings
  intent_examples: 2500    # the most phrases that an utterance is compared with
  head_weight: 0.2         # the weight of the intent bi-LSTM, beside those comparisons
  growth: 0.5
