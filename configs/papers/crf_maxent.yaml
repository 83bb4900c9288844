# Goyal et al. (2018, sections 3 and 4.3) state only the number of samples.
model: crf_maxent
settings:
  samples: 50000
