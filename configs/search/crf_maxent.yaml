model: crf_maxent
space:
  crf_l1: {min: 0.001, max: 1.0, sampling: log}
  crf_l2: {min: 0.001, max: 1.0, sampling: log}
  maxent_l2: {min: 0.001, max: 1.0, sampling: log}
