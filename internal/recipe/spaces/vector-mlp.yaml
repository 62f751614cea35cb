neural:
  parts:
    hidden: 32..256 log
    layers: 1..2
    activation: relu, tanh, sigmoid
  training:
    rate: 0.003..0.1 log
    fresh_rate: 0.0003..0.01 log
    batch: 16, 32, 64
    dropout: 0..0.5
    word_dropout: 0..0.4
    start_search: 0, 100
linear:
  entities:
    epochs: 4..24 log
    rate: 0.05..1 log
