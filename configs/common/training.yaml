# Settings that every model has. A model's own file overrides them.
settings:
  batch_size: 16
  learning_rate: 0.003     # Adam's
  decay: true              # the learning rate falls linearly to 0 over the steps
  clip_norm: 5.0           # gradients are scaled down to this norm; 0: never
  steps: 0                 # 0: `epochs` passes over the phrases, within the next two bounds
  epochs: 12
  min_steps: 300
  max_steps: 6000
  samples: 1200            # utterances drawn from the grammar; at least twice the phrases
  growth: 0.0              # min_steps and samples are times (phrases with slots / 50) to this power, if above 1
  swap_share: 0.6          # annotated values that a draw replaces with another of their type
  invent_share: 0.1        # of those, the ones that are made up, for types that hold names
  reword_share: 0.2        # draws that gain filler words, or have two parts swapped
  out_of_scope_share: 0.1  # further samples that belong to no intent
  reply_share: 0.03        # further samples that are a bare value
  lists: true              # false: the network sees no list matches
  extend_lists: true       # an open type's list also matches the values that phrases annotate
  list_dropout: 0.2        # training hides a list's matches this often, or more if it seems incomplete; 0: never
  read_wording: true       # heed negation, questions, excluded values and several requests
  remember_phrases: true   # a training phrase parses back to its own labels

# The label counts of `zoo.build(name)` with no domain.
without_domain:
  intents: 3
  slots: 15
