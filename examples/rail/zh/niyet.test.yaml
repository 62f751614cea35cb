# Generate test data from this project, and train on niyet.yaml.
language: zh
graph:
  files: [graph/]
slots:
  城市: MATCH (c:City) RETURN c.name, c.aliases
  单位: MATCH (o:Organisation) RETURN o.name, o.aliases
  事件等级: MATCH (l:Level) RETURN l.name, l.aliases
  事件类型: MATCH (e:EventType) RETURN e.name, e.aliases
  天气: MATCH (w:Weather) RETURN w.name, w.aliases
  运营影响: MATCH (i:Impact) RETURN i.name, i.aliases
  线路: MATCH (l:Line) RETURN DISTINCT l.name, l.aliases
questions: test-questions.csv
