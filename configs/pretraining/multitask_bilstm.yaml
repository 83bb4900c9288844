# What `zoo pretrain` changes in multitask_bilstm's settings.
settings:
  batch_size: 64           # over all workers
  learning_rate: 0.003
  epochs: 5                # unless `steps` is set; `max_steps` does not apply
  dropout: 0.3
  word_dropout: 0.3
  l1: 0.0000001
  l2: 0.000001
