relational:
  head: svm, logistic, mlp
  cost: 0.1..20 log
  fact_weight: 0.1..1.5 log
neural:
  training:
    fresh_rate: 0.0005..0.02 log
linear:
  intent:
    cost: 0.1..20 log
  entities:
    epochs: 4..24 log
    rate: 0.05..1 log
