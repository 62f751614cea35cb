description: Sparse features, a linear classifier and a CRF. Trains in a second, with nothing to download.

# linear, neural, both of them, or relational. "niyet recipe accurate" prints the neural settings.
learner: linear

# Whether an unknown text gets nlu_fallback: on, off, or auto, which is on for
# short texts and off for whole documents.
fallback: auto

# single, or multiple to list every intent of a text that holds several requests.
intents: single

# Built-in values to find and normalise: none, all, or some of number, ordinal,
# age, money, duration and time, with commas between.
values: none
# Whether "Friday" is the last or the next: past, future, or auto, which is past
# for documents and for questions to a graph.
dates: auto

# Whether texts are documents, which are read by sentences, and whether the sentences'
# topics are then learned. "niyet recipe topic-ner" explains topics.
sentences: false
learn_topics: true

# Keep the training sentences in the model, so that explanations can show the nearest ones.
keep_examples: false

# Whether to learn from noisy copies of the examples too: on, off, or auto, which
# is on for examples generated from a project's templates.
augment: auto
noise:
  # The copies of each example, and the chance that a word or character changes in one.
  copies: 4
  rate: 0.2
  # Also mention and speech.
  kinds: synonym,homophone,delete,swap
  # Whether entities are mistyped too.
  names: false
  # Lexicon files that replace the built-in ones.
  synonyms: ""
  homophones: ""

# How a text is rewritten before its intent is found. Entities are found in the text as it was.
preprocess:
  # Drop markup, URLs, e-mail addresses, numbers and punctuation.
  clean: false
  # Lower the case, by the language's rules. Only an encoder sees case.
  fold: false
  # none, auto for the language's list, or a file of words.
  stop_words: none
  # Cut words to their Snowball stems.
  stem: false

facts:
  # none, or a file that "niyet facts" wrote. The model carries it.
  store: none
  # What finds the mentions: names, for the store's own, or a model with
  # entities, or a token-classification checkpoint's hub name or folder.
  mentions: names

linear:
  intent:
    # How closely the classifier fits its examples. Lower it if many labels are wrong.
    cost: 1.5
  entities:
    # Passes over the examples. Small data sets get more.
    epochs: 8
    # The first step size.
    rate: 0.25
