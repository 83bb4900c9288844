description: A frozen sentence encoder, list features, a bi-LSTM and a CRF
settings:
  encoder: auto            # a hub name or a folder; auto picks one of the next two by language
  english_encoder: sentence-transformers/all-MiniLM-L6-v2
  multilingual_encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  projection: 128          # the encoder's states are reduced to this width
  units: 128
  dropout: 0.3
  case_dropout: 0.3        # how often training hides capitals, which speech recognisers omit
