description: For documents. One encoder learns each sentence's topic and its entities together. Downloads the encoder once.

# The settings that are left out are those of the recipe "accurate".
learner: neural
sentences: true
values: all

# A sentence has the topic of most of its entities, or else "other". Without this map
# from entity types to topics, training proposes one and prints it.
# topics:
#   age: person
#   address: person
#   vehicle: journey

neural:
  # google-bert/bert-base-chinese for Chinese, and else as auto.
  encoder: tagging
  parts:
    mix: true
    pooling: first
    tagger: crf
  training:
    batch: 16
    # The weight of the topic's loss, beside that of the tags.
    intent_weight: 1
    contrast: 0
