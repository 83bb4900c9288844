model: bert_plist
space:
  learning_rate: [0.00003, 0.0001, 0.0003]
