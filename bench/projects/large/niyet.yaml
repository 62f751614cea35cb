language: en
graph:
  files: [graph/]
slots:
  person: MATCH (p:Person) RETURN p.name
questions: questions.yaml
