description: The fast learner, on the sentences of documents.
sentences: true
values: time

# Faults and teams come up under several topics, so they decide none.
topics:
  line: heading
  reporter: heading
  station: incident
  action: response
  duty: plan
