language: en
graph:
  files: [graph/]   # written by "niyet parse --records --graph"
slots:
  station: MATCH (s:Station) RETURN s.name
  fault: MATCH (f:Fault) RETURN f.name
questions: questions.yaml
