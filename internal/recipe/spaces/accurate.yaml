linear:
  intent:
    cost: 0.3..10 log
neural:
  training:
    rate: 0.00002..0.0005 log
    fresh_rate: 0.0005..0.01 log
    batch: 16, 32, 64
    dropout: 0..0.3
    contrast: 0..1.5
