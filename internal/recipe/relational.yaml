description: The relational paper's classifier. A frozen encoder's vector of the text, joined with that of its entities' facts.

# The settings that are left out are those of the recipes "fast" and "accurate".
# Name the facts with --facts FILE.
learner: relational

relational:
  # join adds the mean of the facts' vectors to the text's as further features, append
  # reads the facts as the text's last sentences, and none leaves them out.
  facts: join
  # The length of the facts' vector, where the text's is 1.
  fact_weight: 0.5
  # svm, logistic, mlp or cnn.
  head: svm
  # How closely the SVM fits its examples. Lower it if many labels are wrong.
  cost: 1
  # Whether the head's evidence is blended with that of the recipe "fast". The paper has no blend.
  blend: true

neural:
  # The paper's are dbmdz/bert-base-turkish-cased and google-bert/bert-base-uncased.
  encoder: auto
  tuned_layers: 0
  # The rest is for the heads logistic, mlp and cnn.
  parts:
    # The CNN's filters, and the dense layers that the MLP and the CNN end in.
    width: 4
    layers: 1
    hidden: 128
  training:
    fresh_rate: 0.005
    dropout: 0.3
    contrast: 0
    review: 1
