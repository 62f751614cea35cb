description: A fine-tuned encoder behind the fast recipe, which answers alone where it is sure. Downloads the encoder once.

learner: both

neural:
  # A hub name such as owner/name or owner/name@revision, or a folder. auto picks a
  # small encoder for the language, and none learns word embeddings from the data.
  encoder: auto
  # In place of an encoder, a file of word vectors, or the method that trains them
  # on the examples: word2vec, cbow or glove.
  vectors: none
  # The width of vectors that are trained.
  vector_width: 64
  # How many of a file's first words the model keeps, beside those of the examples.
  extra_words: 50000
  # How many of the encoder's top layers are trained. 0 freezes it, or the vectors. -1 trains
  # all of them on few examples, and the top two thirds from 5,000.
  tuned_layers: -1
  # The most word pieces that are read at once. A longer text is read in several windows.
  window: 128
  # The encoder's weights in the model file: int8 or float32.
  precision: int8
  # With learner both, whether the linear learner answers alone where it is sure.
  cascade: true

  # Without an encoder: whether Chinese is read by words, the files or folders
  # of terms that are words too, and whether punctuation is left out.
  words:
    segment: false
    dictionaries: ""
    clean: false
  # Without an encoder. "niyet recipe keyword-weight" explains these.
  keywords:
    source: none
    use: weight

  parts:
    # Whether the encoder's last four layers are mixed, in place of the last one alone.
    mix: false
    # What reads the encoder's states: none, lstm, bilstm or cnn. Words can also take gcn.
    context: none
    # The width of the context's states, and of word embeddings that start at random.
    width: 128
    # Whether the context's states are joined with its input, through a tanh layer.
    join: false
    # What makes one vector of a text: mean, max, first or attention.
    pooling: mean
    # The dense layers after the pooling, their width, and relu, tanh or sigmoid.
    layers: 0
    hidden: 128
    activation: relu
    # The loss of entity tags: crf or softmax. linear leaves entities to the CRF of "fast".
    tagger: crf
    # Whether each intent has a tagger of its own, for the entity types that it was seen with.
    staged: false

  training:
    # Passes over the examples. With 0, fewer examples get more.
    epochs: 0
    # Stop after this many epochs without a gain on held-out examples.
    patience: 4
    # The examples in a batch, and the batches in a step.
    batch: 32
    accumulate: 1
    # AdamW's highest step size for the encoder or the vectors (0 picks one), and for the parts above them.
    rate: 0
    fresh_rate: 0.002
    # The share of training over which the step size rises. It then falls to zero.
    warmup: 0.1
    weight_decay: 0.01
    # The largest norm of a gradient.
    clip: 1
    dropout: 0.1
    # Without an encoder, the chance that a step takes a word for an unknown one.
    word_dropout: 0.1
    # The weight of the intent's loss, beside that of the tags.
    intent_weight: 1
    # The factor from an intent's cosine to its logit. Lower it if many labels are wrong.
    sharpness: 16
    # From 0, where every example weighs the same, to 1, where every intent does.
    balance: 0
    # The weight of the contrastive loss, which is used below 5,000 examples.
    contrast: 0.5
    # The chance that an epoch takes an example that is already learned.
    review: 0.1
    # How many sets of starting weights the mayfly tries for the dense layers.
    start_search: 0
