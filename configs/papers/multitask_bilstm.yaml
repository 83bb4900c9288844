# The network and the settings that Goyal et al. (2018, sections 3 and 4.1) state. The vectors are downloaded.
model: multitask_bilstm
settings:
  pretrained: false        # the shipped trunk has other sizes; name one that `zoo pretrain` made with these
  vectors: fasttext-wiki-news-subwords-300
  embedding_width: 300
  gazetteer_gain: 1.0
  samples: 50000
  crf: false
  list_prior: 0.0
  word_weight: 0.0
  compare_intents: false
  growth: 0.0
