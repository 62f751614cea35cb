neural:
  parts:
    width: 64, 128, 256
  training:
    rate: 0.00002..0.0005 log
    fresh_rate: 0.0003..0.01 log
    batch: 16, 32, 64
    dropout: 0..0.5
    word_dropout: 0..0.3
    contrast: 0..1.5
