description: The rail paper's classifier. An encoder or word embeddings, a BiLSTM joined with its input, and max pooling.

# The settings that are left out are those of the recipe "accurate".
learner: neural

neural:
  # The paper's is hfl/chinese-xlnet-base. none learns word embeddings from the data.
  encoder: auto
  parts:
    context: bilstm
    width: 128
    join: true
    pooling: max
