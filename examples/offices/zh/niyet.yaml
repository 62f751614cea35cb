# 关于一家虚构公司各地办公室的问答。
language: zh
graph:
  files: [graph/]
# 每条查询列出一种槽位的取值，其余各列是该值的别名。
slots:
  城市: MATCH (o:Office) RETURN o.name, o.aliases
  部门: MATCH (t:Team) RETURN t.name, t.aliases
questions: questions.yaml
