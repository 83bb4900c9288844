# What `zoo pretrain --model transformer_crf` changes in that model's settings.
settings:
  batch_size: 48           # over all workers
  learning_rate: 0.003
  epochs: 1                # unless `steps` is set; `max_steps` does not apply
  dropout: 0.3
