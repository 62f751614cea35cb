description: The same KD-LSTM, joined with a vector for each of the two intents that its keywords point to most.

# The settings that are left out are those of the recipe "accurate".
learner: neural

neural:
  encoder: none
  # Or a file of vectors.
  vectors: word2vec
  vector_width: 60
  words:
    segment: true
    # Files or folders of the domain's terms, one a line, such as drugs.txt,diseases.txt.
    dictionaries: ""
    clean: true
  keywords:
    # policy, frequency (the word-frequency reward alone), tfidf, a file of your own keywords, or none.
    source: policy
    # weight, vector or edges.
    use: vector
  parts:
    context: bilstm
    width: 64
    pooling: mean
    tagger: linear
  training:
    patience: 2
    fresh_rate: 0.005
    dropout: 0.5
    sharpness: 8
    contrast: 0
    review: 1
