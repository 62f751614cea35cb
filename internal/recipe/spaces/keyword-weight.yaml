neural:
  training:
    rate: 0.003..0.1 log
    fresh_rate: 0.001..0.01 log
    dropout: 0.1..0.6
    word_dropout: 0..0.3
    sharpness: 4..20 log
linear:
  entities:
    epochs: 4..24 log
    rate: 0.05..1 log
