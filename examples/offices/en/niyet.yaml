# Questions about an invented company's offices.
language: en
graph:
  files: [graph/]
# Each query lists a slot type's values. Further columns are other names for the value.
slots:
  city: MATCH (o:Office) RETURN o.name, o.aliases
  team: MATCH (t:Team) RETURN t.name, t.aliases
questions: questions.yaml
