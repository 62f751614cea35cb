description: The keyword paper's KD-LSTM. A BiLSTM on word vectors, in which the keywords that a policy picks weigh more.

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
    use: weight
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
