neural:
  training:
    rate: 0.00002..0.0003 log
    fresh_rate: 0.0005..0.01 log
    dropout: 0..0.3
    intent_weight: 0.1..5 log
