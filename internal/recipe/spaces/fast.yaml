linear:
  intent:
    cost: 0.1..20 log
  entities:
    epochs: 4..24 log
    rate: 0.05..1 log
augment: auto, on
noise:
  copies: 1..6
  rate: 0.05..0.3
