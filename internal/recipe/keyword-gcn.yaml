description: The keyword paper's KD-GCN. A graph of words and texts, in which a text's edges to its keywords weigh more.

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
    use: edges
  parts:
    context: gcn
    pooling: mean
    tagger: linear
  training:
    fresh_rate: 0.003
    dropout: 0.5
    sharpness: 12
    contrast: 0
    review: 1
