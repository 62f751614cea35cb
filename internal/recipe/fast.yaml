description: Sparse features, a linear classifier and a CRF. Trains in a second, with nothing to download.

# Whether an unknown text gets nlu_fallback: on, off, or auto, which is on for
# short texts and off for whole documents.
fallback: auto

# Keep the training sentences in the model, so that explanations can show the nearest ones.
keep_examples: false

linear:
  intent:
    # How closely the classifier fits its examples. Lower it if many labels are wrong.
    cost: 1.5
  entities:
    # Passes over the examples. Small data sets get more.
    epochs: 8
    # The first step size.
    rate: 0.25
