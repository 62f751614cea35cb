- intent: symptoms
  templates:
    - "{disease}有什么症状？"
    - 得了{disease}会有哪些表现
    - "{disease}的临床特征"
    - 患{disease}是什么感觉？
    - 怎么看出自己得了{disease}
  query: |
    MATCH (:Disease {name: $disease})-[:SHOWS]->(n:Symptom) RETURN n.name AS symptom ORDER BY symptom

- intent: department
  templates:
    - "{disease}挂什么科？"
    - "{disease}应该去哪个科室看"
    - 哪个科治{disease}
    - 得了{disease}该挂什么号？
  query: |
    MATCH (:Disease {name: $disease})-[:SEEN_IN]->(n:Department) RETURN n.name AS department ORDER BY department

- intent: checks
  templates:
    - "{disease}要做哪些检查？"
    - 怎么确诊{disease}
    - "{disease}的检查项目"
    - 怀疑是{disease}需要化验什么？
  query: |
    MATCH (:Disease {name: $disease})-[:FOUND_BY]->(n:Check) RETURN n.name AS test ORDER BY test

- intent: drugs
  templates:
    - "{disease}吃什么药？"
    - 治{disease}的药有哪些
    - "{disease}常用药物"
    - 得了{disease}该用哪种药？
  query: |
    MATCH (:Disease {name: $disease})-[:TREATED_WITH]->(n:Drug) RETURN n.name AS drug ORDER BY drug

- intent: part
  templates:
    - "{disease}发生在什么部位？"
    - "{disease}是哪里的病"
    - "{disease}影响哪个器官"
    - "{disease}的发病位置"
  query: |
    MATCH (:Disease {name: $disease})-[:AFFECTS]->(n:Part) RETURN n.name AS part ORDER BY part

- intent: complications
  templates:
    - "{disease}有哪些并发症？"
    - "{disease}会引起别的什么病"
    - "{disease}拖下去会发展成什么？"
    - "{disease}容易合并哪些疾病"
  query: |
    MATCH (d:Disease {name: $disease}) UNWIND d.complications AS complication RETURN complication

- intent: treatment
  templates:
    - "{disease}怎么治？"
    - "{disease}有哪些治疗方法"
    - 得了{disease}怎么办
    - "{disease}需要手术吗？"
  query: |
    MATCH (d:Disease {name: $disease}) RETURN d.treatment AS treatment

- intent: period
  templates:
    - "{disease}多久能好？"
    - "{disease}的治疗周期"
    - 治{disease}要多长时间
    - "{disease}需要几个疗程？"
  query: |
    MATCH (d:Disease {name: $disease}) RETURN d.period AS period

- intent: cure_rate
  templates:
    - "{disease}能治好吗？"
    - "{disease}的治愈率是多少"
    - 得了{disease}康复的希望大不大
    - "{disease}有几成把握痊愈？"
  query: |
    MATCH (d:Disease {name: $disease}) RETURN d.rate AS rate

- intent: cost
  templates:
    - 治{disease}要花多少钱？
    - "{disease}的治疗费用"
    - 看{disease}贵不贵
    - "{disease}大概什么价格？"
  query: |
    MATCH (d:Disease {name: $disease}) RETURN d.money AS cost

- intent: infection
  templates:
    - "{disease}会传染吗？"
    - "{disease}有没有传染性"
    - "{disease}是不是传染病"
    - 得了{disease}会传给家人吗？
  query: |
    MATCH (d:Disease {name: $disease}) RETURN d.infection AS infection

- intent: insurance
  templates:
    - "{disease}能走医保吗？"
    - "{disease}在不在医保范围"
    - 看{disease}可以报销吗
    - "{disease}是医保疾病吗？"
  query: |
    MATCH (d:Disease {name: $disease}) RETURN d.insurance AS insurance

- intent: people
  templates:
    - 哪些人容易得{disease}？
    - "{disease}的高发人群"
    - "{disease}多见于什么年龄"
    - 小孩会不会得{disease}？
  query: |
    MATCH (d:Disease {name: $disease}) RETURN d.age AS people

- intent: diseases_of_symptom
  templates:
    - "{symptom}可能是什么病？"
    - 最近总是{symptom}，是怎么回事
    - 哪些疾病会导致{symptom}
    - 出现{symptom}是什么原因？
  query: |
    MATCH (:Symptom {name: $symptom})<-[:SHOWS]-(d:Disease) RETURN d.name AS disease ORDER BY disease LIMIT 20

- intent: diseases_of_drug
  templates:
    - "{drug}治什么病？"
    - "{drug}的适应症"
    - 什么情况下用{drug}
    - "{drug}是干什么用的？"
  query: |
    MATCH (:Drug {name: $drug})<-[:TREATED_WITH]-(d:Disease) RETURN d.name AS disease ORDER BY disease LIMIT 20
