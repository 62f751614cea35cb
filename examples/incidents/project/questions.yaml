- intent: incidents_at_station
  templates: |
    What happened at {station}?
    Which incidents has {station} had?
    List the faults at {station}
    What went wrong at {station}?
    {station} incidents
  query: |
    MATCH (:Station {name: $station})<-[:AT]-(e:Event)-[:INVOLVES]->(f:Fault)
    RETURN f.name AS fault, e.time AS time ORDER BY time

- intent: incidents_since
  templates: |
    Which incidents were there since {start:date}?
    What has gone wrong since {start:date}?
    List the faults since {start:date}
    Incidents since {start:date}
    Where was there trouble since {start:date}?
  query: |
    MATCH (s:Station)<-[:AT]-(e:Event {topic: 'incident'})
    WHERE e.date >= $start
    RETURN s.name AS station, e.time AS time ORDER BY time

- intent: response_to_fault
  templates: |
    Who responded to {fault}?
    What was done about {fault}?
    How was the {fault} handled?
    Which teams dealt with {fault} in the past?
    What did we do after the {fault}?
  query: |
    MATCH (:Fault {name: $fault})<-[:INVOLVES]-(:Event {topic: 'incident'})-[:NEXT*1..5]->(e:Event {topic: 'response'}),
          (t:Team)<-[:INVOLVES]-(e)-[:INVOLVES]->(a:Action)
    RETURN DISTINCT t.name AS team, a.name AS action, e.time AS time ORDER BY time

- intent: plan_for_fault
  templates: |
    What does the plan say about {fault}?
    What must be done in case of {fault}?
    Who is responsible if there is {fault}?
    What are the duties for {fault}?
    {fault} plan
  query: |
    MATCH (:Fault {name: $fault})<-[:INVOLVES]-(e:Event {topic: 'plan'})-[:INVOLVES]->(t:Team),
          (e)-[:INVOLVES]->(d:Duty)
    RETURN t.name AS team, d.name AS duty
  answer: "The {team} must {duty}."

- intent: plan_for_station
  templates: |
    Which duties applied to the incidents at {station}?
    Under the plan, who should have acted at {station}?
    What did the plan require at {station}?
    Who should have done what at {station}?
    Duties for the incidents at {station}
  query: |
    MATCH (:Station {name: $station})<-[:AT]-(:Event)-[:INVOLVES]->(f:Fault)<-[:INVOLVES]-(e:Event {topic: 'plan'}),
          (t:Team)<-[:INVOLVES]-(e)-[:INVOLVES]->(d:Duty)
    RETURN DISTINCT f.name AS fault, t.name AS team, d.name AS duty ORDER BY fault
