description: BERT, fine-tuned with the list tags as its second sequence (Natarajan 2020)
beyond_paper: sampled training data, out-of-scope refusal, an intent head, and a lower, falling learning rate
small_ops: false
settings:
  encoder: auto            # a hub name or a folder; auto: english_encoder or multilingual_encoder, by language
  english_encoder: google-bert/bert-base-uncased
  multilingual_encoder: google-bert/bert-base-multilingual-cased
  dropout: 0.1
  joint_intent: true       # the intent's loss also trains the shared layers; false: only the intent's own
  output_gain: 8.0         # scales the output layers' input, so that they learn faster than BERT
  batch_size: 16           # the paper: 64
  learning_rate: 0.0001    # the paper: 0.001
  epochs: 5
  min_steps: 150
  max_steps: 1500
  samples: 2400
