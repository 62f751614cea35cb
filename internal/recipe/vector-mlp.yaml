description: The mayfly paper's classifier. The mean of a text's word vectors, under a small MLP. Nothing is downloaded.

# The settings that are left out are those of the recipe "accurate".
learner: neural

neural:
  encoder: none
  # A file of GloVe, word2vec or fastText vectors, such as "niyet vectors enrich" writes.
  # word2vec, cbow or glove trains them on the examples.
  vectors: word2vec
  parts:
    pooling: mean
    layers: 1
    hidden: 128
    activation: tanh
    # Entities are found as the recipe "fast" finds them.
    tagger: linear
  training:
    dropout: 0.3
    word_dropout: 0.15
    contrast: 0
    review: 1
    # How many sets of starting weights the mayfly tries.
    start_search: 0
