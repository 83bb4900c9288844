# The default search: Natarajan et al. 2020, Table 2.
model: encoder_custom_decoder
space:
  plist_dim: [16, 32, 64]
