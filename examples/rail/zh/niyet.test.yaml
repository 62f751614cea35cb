# Generate test data from this project, and train on niyet.yaml.
language: zh
graph:
  files: [graph/]
slots:
  city: MATCH (c:City) RETURN c.name, c.aliases
  organisation: MATCH (o:Organisation) RETURN o.name, o.aliases
  level: MATCH (l:Level) RETURN l.name, l.aliases
  type: MATCH (e:EventType) RETURN e.name, e.aliases
  weather: MATCH (w:Weather) RETURN w.name, w.aliases
  impact: MATCH (i:Impact) RETURN i.name, i.aliases
  line: MATCH (l:Line) RETURN DISTINCT l.name, l.aliases
questions: test-questions.csv
