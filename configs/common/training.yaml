# Settings that every model has. A model's own file overrides them.
settings:
  batch_size: 16
  learning_rate: 0.003     # for Adam
  decay: true              # the learning rate falls linearly to 0 over the steps
  clip_norm: 5.0           # gradients are scaled down to this norm; 0: never
  steps: 0                 # 0: enough for `epochs` passes over the phrases, from min_steps to max_steps
  epochs: 12
  min_steps: 300
  effort_outside_english: 1.0  # in other languages, min_steps is multiplied by this
  max_steps: 6000
  samples: 1200            # utterances drawn from the grammar; at least twice the number of phrases
  # A larger domain trains for longer. With N phrases that have slots, and N above 50, min_steps and samples
  # are multiplied by (N / 50) ** growth. So 0 keeps them fixed, and 0.5 doubles them at 200 phrases.
  growth: 0.0
  swap_share: 0.6          # the chance that a sample replaces an annotated value with another of its type
  invent_share: 0.1        # the chance that a name, such as a person's or a place's, is made up
  reword_share: 0.2        # the chance that a sample gains filler words, or has two parts swapped
  out_of_scope_share: 0.1  # extra samples that belong to no intent, as a share of `samples`
  reply_share: 0.03        # extra samples that are a bare value, as a share of `samples`
  lists: true              # false: the network sees no list matches
  read_wording: true       # heed negation, questions, excluded values and several requests
  spelling: true           # typos are corrected, and list values match in their other forms
  borrow_slots: false      # in a domain with `share_slots`, an intent may return slots that only other intents show
  extend_lists: true       # an open type's list also matches the values that the phrases annotate
  list_dropout: 0.2        # the chance that training hides a list's matches, more if it seems incomplete; 0: never
  remember_phrases: true   # a training phrase parses back to its own labels; false: the export holds no phrase

# The label counts of `zoo.build(name)` with no domain.
without_domain:
  intents: 3
  slots: 15
