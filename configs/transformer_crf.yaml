description: A frozen sentence encoder, list features, a bi-LSTM and a CRF
trains_on_one_thread: true
shares_steps: true
settings:
  encoder: auto            # a hub name or a folder; auto picks one of the next two by language
  english_encoder: zoo-commands-en  # in the package
  multilingual_encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  pretrained: true         # the encoder's own tagger, if the sizes fit; false; or a folder from `zoo pretrain`
  projection: 128          # the encoder's states are reduced to this width
  units: 128
  dropout: 0.5             # in a small domain; it falls as `growth` raises the steps, to 0.2 past 10,000 phrases
  case_dropout: 0.3        # how often training hides capitals, which speech recognisers omit
  intent_examples: 2500    # the most phrases that an utterance is compared with
  head_weight: 0.5         # the weight of the bi-LSTM's intent head, beside those comparisons
  refusal: 1.0             # more refuses more text as out of scope, and less refuses less
  list_prior: 3.0          # what a match adds at first to the score of its own slots
  word_weight: 0.25        # the weight of a classifier of single words, beside the bi-LSTM's
  repeat_cost: 2.0         # how hard decoding avoids filling twice a slot that the phrases fill once; 0: not at all
  listed_bonus: 2.5        # what decoding adds for a slot that is exactly a list value
  borrow_slots: true
  effort_outside_english: 2.0
  growth: 0.5
  max_steps: 12000
