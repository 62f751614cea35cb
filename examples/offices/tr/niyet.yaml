# Hayalî bir şirketin ofisleri hakkında sorular.
language: tr
graph:
  files: [graph/]
# Her sorgu bir slot türünün değerlerini listeler. Sonraki sütunlar değerin diğer adlarıdır.
slots:
  şehir: MATCH (o:Office) RETURN o.name, o.aliases
  ekip: MATCH (t:Team) RETURN t.name, t.aliases
questions: questions.yaml
