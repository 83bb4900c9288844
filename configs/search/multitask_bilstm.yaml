model: multitask_bilstm
space:
  transfer: [shared, all]
  dropout: {min: 0.1, max: 0.5, step: 0.1}
  learning_rate: {min: 0.001, max: 0.01, sampling: log}
  l2: {min: 0.000001, max: 0.001, sampling: log}
