language: zh
graph:
  files:
    - path: disease.csv
      encoding: gb18030
      bad_rows: skip
      split:
        alias: [",", "，", "、", ";", "；"]
        part: " "
        department: " "
        checklist: " "
        symptom: " "
        complication: " "
        drug: " "
        treatment: [" ", "、"]
      drop: ["[详细]", 暂无相关资料]
      nodes:
        Disease: [name, alias as aliases, age, infection, insurance, complication as complications, treatment, period, rate, money]
      edges:
        - Disease -AFFECTS-> Part(part)
        - Disease -SEEN_IN-> Department(department)
        - Disease -FOUND_BY-> Check(checklist)
        - Disease -SHOWS-> Symptom(symptom)
        - Disease -TREATED_WITH-> Drug(drug)
slots:
  疾病: MATCH (d:Disease) RETURN d.name, d.aliases
  症状: MATCH (s:Symptom) RETURN s.name
  药品: MATCH (d:Drug) RETURN d.name
questions: questions.yaml
