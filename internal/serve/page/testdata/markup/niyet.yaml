# Every name and value here would change the page if it were read as markup.
language: en
graph:
  files: [graph/]
slots:
  shop: MATCH (s:Shop) RETURN s.name
questions: questions.yaml
