- intent: symptoms
  templates:
    - "{疾病}有什么症状？"
    - 得了{疾病}会有哪些表现
    - "{疾病}的临床特征"
    - 患{疾病}是什么感觉？
    - 怎么看出自己得了{疾病}
  query: |
    MATCH (:Disease {name: $疾病})-[:SHOWS]->(n:Symptom) RETURN n.name AS symptom ORDER BY symptom

- intent: department
  templates:
    - "{疾病}挂什么科？"
    - "{疾病}应该去哪个科室看"
    - 哪个科治{疾病}
    - 得了{疾病}该挂什么号？
  query: |
    MATCH (:Disease {name: $疾病})-[:SEEN_IN]->(n:Department) RETURN n.name AS department ORDER BY department

- intent: checks
  templates:
    - "{疾病}要做哪些检查？"
    - 怎么确诊{疾病}
    - "{疾病}的检查项目"
    - 怀疑是{疾病}需要化验什么？
  query: |
    MATCH (:Disease {name: $疾病})-[:FOUND_BY]->(n:Check) RETURN n.name AS test ORDER BY test

- intent: drugs
  templates:
    - "{疾病}吃什么药？"
    - 治{疾病}的药有哪些
    - "{疾病}常用药物"
    - 得了{疾病}该用哪种药？
  query: |
    MATCH (:Disease {name: $疾病})-[:TREATED_WITH]->(n:Drug) RETURN n.name AS drug ORDER BY drug

- intent: part
  templates:
    - "{疾病}发生在什么部位？"
    - "{疾病}是哪里的病"
    - "{疾病}影响哪个器官"
    - "{疾病}的发病位置"
  query: |
    MATCH (:Disease {name: $疾病})-[:AFFECTS]->(n:Part) RETURN n.name AS part ORDER BY part

- intent: complications
  templates:
    - "{疾病}有哪些并发症？"
    - "{疾病}会引起别的什么病"
    - "{疾病}拖下去会发展成什么？"
    - "{疾病}容易合并哪些疾病"
  query: |
    MATCH (d:Disease {name: $疾病}) UNWIND d.complications AS complication RETURN complication

- intent: treatment
  templates:
    - "{疾病}怎么治？"
    - "{疾病}有哪些治疗方法"
    - 得了{疾病}怎么办
    - "{疾病}需要手术吗？"
  query: |
    MATCH (d:Disease {name: $疾病}) UNWIND d.treatment AS treatment RETURN treatment

- intent: period
  templates:
    - "{疾病}多久能好？"
    - "{疾病}的治疗周期"
    - 治{疾病}要多长时间
    - "{疾病}需要几个疗程？"
  query: |
    MATCH (d:Disease {name: $疾病}) RETURN d.period AS period

- intent: cure_rate
  templates:
    - "{疾病}能治好吗？"
    - "{疾病}的治愈率是多少"
    - 得了{疾病}康复的希望大不大
    - "{疾病}有几成把握痊愈？"
  query: |
    MATCH (d:Disease {name: $疾病}) RETURN d.rate AS rate

- intent: cost
  templates:
    - 治{疾病}要花多少钱？
    - "{疾病}的治疗费用"
    - 看{疾病}贵不贵
    - "{疾病}大概什么价格？"
  query: |
    MATCH (d:Disease {name: $疾病}) RETURN d.money AS cost

- intent: infection
  templates:
    - "{疾病}会传染吗？"
    - "{疾病}有没有传染性"
    - "{疾病}是不是传染病"
    - 得了{疾病}会传给家人吗？
  query: |
    MATCH (d:Disease {name: $疾病}) RETURN d.infection AS infection

- intent: insurance
  templates:
    - "{疾病}能走医保吗？"
    - "{疾病}在不在医保范围"
    - 看{疾病}可以报销吗
    - "{疾病}是医保疾病吗？"
  query: |
    MATCH (d:Disease {name: $疾病}) RETURN d.insurance AS insurance

- intent: people
  templates:
    - 哪些人容易得{疾病}？
    - "{疾病}的高发人群"
    - "{疾病}多见于什么年龄"
    - 小孩会不会得{疾病}？
  query: |
    MATCH (d:Disease {name: $疾病}) RETURN d.age AS people

- intent: diseases_of_symptom
  templates:
    - "{症状}可能是什么病？"
    - 最近总是{症状}，是怎么回事
    - 哪些疾病会导致{症状}
    - 出现{症状}是什么原因？
  query: |
    MATCH (:Symptom {name: $症状})<-[:SHOWS]-(d:Disease) RETURN d.name AS disease ORDER BY disease LIMIT 20

- intent: diseases_of_drug
  templates:
    - "{药品}治什么病？"
    - "{药品}的适应症"
    - 什么情况下用{药品}
    - "{药品}是干什么用的？"
  query: |
    MATCH (:Drug {name: $药品})<-[:TREATED_WITH]-(d:Disease) RETURN d.name AS disease ORDER BY disease LIMIT 20
