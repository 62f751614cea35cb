# An intent is named source_answer_keys: where the answer comes from, what it is, and the slots that select it.

- intent: plan_duty_city_organisation
  templates:
    - What are the duties of the {organisation} in {city}?
    - What is the {organisation} responsible for under the {city} plan?
    - "{city}: role of the {organisation} in an emergency"
    - What does the {organisation} have to do when something goes wrong on the {city} metro?
    - Which tasks does the plan of {city} assign to the {organisation}?
    - Tell me the responsibilities of the {city} {organisation}
  query: |
    MATCH (:City {name: $city})-[:HAS_PLAN]->(:Plan)-[a:ASSIGNS]->(:Organisation {name: $organisation})
    RETURN a.duty AS duty
  answer: In {city}, the {organisation} {duty}.

- intent: plan_phone_city_organisation
  templates:
    - What is the phone number of the {organisation} in {city}?
    - How do I contact the {city} {organisation}?
    - "{city} {organisation} emergency hotline"
    - Which number should I call to reach the {organisation} in {city}?
    - Give me the duty telephone that the {city} plan lists for the {organisation}
  query: |
    MATCH (:City {name: $city})-[:HAS_PLAN]->(:Plan)-[a:ASSIGNS]->(:Organisation {name: $organisation})
    RETURN a.phone AS phone
  answer: Call the {organisation} of {city} on {phone}.

- intent: plan_organisations_city
  templates:
    - Which organisations are named in the {city} emergency plan?
    - Who are the members of the emergency command in {city}?
    - List the agencies that have a role under {city}'s plan
    - What departments make up the {city} response system?
    - "{city} plan: member bodies"
  query: |
    MATCH (:City {name: $city})-[:HAS_PLAN]->(:Plan)-[:ASSIGNS]->(o:Organisation)
    RETURN o.name AS organisation ORDER BY organisation

- intent: plan_name_city
  templates:
    - What is the emergency plan of {city} called?
    - Which plan is in force in {city}?
    - When was the {city} plan issued?
    - Does {city} have a rail emergency plan?
    - Give me the title and year of {city}'s contingency document
  query: |
    MATCH (:City {name: $city})-[:HAS_PLAN]->(p:Plan)
    RETURN p.name AS plan, p.year AS year
  answer: "{city} follows the {plan} of {year}."

- intent: plan_organisations_city_level
  templates:
    - Which organisations take part in a {level} response in {city}?
    - Who is mobilised when {city} declares {level}?
    - In {city}, what agencies must turn out for a {level} event?
    - "{city} {level}: departments involved"
    - Who has to be called in at {level} under the {city} plan?
    - List the bodies that respond to {level} emergencies in {city}
  query: |
    MATCH (:City {name: $city})-[:HAS_PLAN]->(:Plan)-[:DEFINES]->(r:Response)-[:AT_LEVEL]->(:Level {name: $level})
    MATCH (r)-[:MOBILISES]->(o:Organisation)
    RETURN o.name AS organisation ORDER BY organisation

- intent: plan_measures_city_level
  templates:
    - What measures does {city} take at {level}?
    - How should a {level} event be handled in {city}?
    - What happens once {city} starts a {level} response?
    - "{city} {level} response procedure"
    - What do we do in a {level} emergency under the {city} plan?
    - Describe the steps and actions required for {level} in {city}
  query: |
    MATCH (:City {name: $city})-[:HAS_PLAN]->(:Plan)-[:DEFINES]->(r:Response)-[:AT_LEVEL]->(:Level {name: $level})
    RETURN r.measures AS measures
  answer: "{level} in {city}: {measures}."

- intent: plan_criteria_city_level
  templates:
    - What counts as a {level} event in {city}?
    - How does {city} define {level}?
    - What are the criteria for {level} in the {city} plan?
    - When is a {level} response triggered in {city}?
    - "{city} {level} threshold"
    - How serious must an incident be for {city} to class it as {level}?
  query: |
    MATCH (:City {name: $city})-[:HAS_PLAN]->(:Plan)-[:DEFINES]->(r:Response)-[:AT_LEVEL]->(:Level {name: $level})
    RETURN r.criteria AS criteria
  answer: "{level} in {city}: {criteria}."

- intent: plan_deadline_city_level
  templates:
    - How soon must a {level} event be reported in {city}?
    - What is the reporting deadline for {level} in {city}?
    - Within how many minutes does {city} have to be notified of a {level} incident?
    - "{city} {level} time limit for the first report"
    - How long do we have to inform the authorities at {level} in {city}?
  query: |
    MATCH (:City {name: $city})-[:HAS_PLAN]->(:Plan)-[:DEFINES]->(r:Response)-[:AT_LEVEL]->(:Level {name: $level})
    RETURN r.report_minutes AS minutes
  answer: In {city}, report a {level} event within {minutes} minutes.

- intent: plan_measures_city_type
  templates:
    - How should a {type} be handled in {city}?
    - What does the {city} plan say to do about a {type}?
    - "{city} procedure for {type}"
    - There is a {type} on the {city} metro. What should we do?
    - Which measures are required in {city} in the event of {type}?
    - What steps must be followed to deal with {type} in {city}?
  query: |
    MATCH (:City {name: $city})-[:HAS_PLAN]->(:Plan)-[c:COVERS]->(:EventType {name: $type})
    RETURN c.measures AS measures
  answer: "{measures}."

- intent: plan_measures_city_weather
  templates:
    - What should the {city} metro do in {weather}?
    - Which precautions does {city} take against {weather}?
    - How does the {city} plan prepare for {weather}?
    - "{city} measures for {weather}"
    - The forecast for {city} is {weather}. What are the rules?
    - How must trains be run during {weather} in {city}?
  query: |
    MATCH (:City {name: $city})-[:HAS_PLAN]->(:Plan)-[c:COVERS]->(:Weather {name: $weather})
    RETURN c.measures AS measures
  answer: "{measures}."

- intent: case_organisations_city_type
  templates:
    - Which organisations dealt with {type} in {city}?
    - What agencies were involved in past {type} cases in {city}?
    - Name the departments that responded to the {city} {type}
    - "{city} {type} cases: organisations that took part"
    - When {city} had a {type}, which bodies were called out?
    - List the services that have attended {type} incidents in {city}
  query: |
    MATCH (:City {name: $city})<-[:IN_CITY]-(c:Case)-[:OF_TYPE]->(:EventType {name: $type})
    MATCH (c)-[:TOOK]->(:Action)-[:BY]->(o:Organisation)
    RETURN DISTINCT o.name AS organisation ORDER BY organisation

- intent: case_organisations_duties_city_type
  templates:
    - Which organisations dealt with {type} in {city}, and what did each do?
    - What were the duties of each agency in past {type} cases in {city}?
    - How did the departments divide the work during the {city} {type}?
    - "{city} {type} cases: organisations and their responsibilities"
    - When {city} had a {type}, what was each body responsible for?
    - Describe the roles that the services played in {type} incidents in {city}
  query: |
    MATCH (:City {name: $city})<-[:IN_CITY]-(c:Case)-[:OF_TYPE]->(:EventType {name: $type})
    MATCH (c)-[:TOOK]->(a:Action)-[:BY]->(o:Organisation)
    RETURN DISTINCT o.name AS organisation, a.text AS duty ORDER BY organisation

- intent: case_personnel_city_type
  templates:
    - Which staff dealt with {type} in {city}?
    - What personnel were involved in past {type} cases in {city}?
    - Name the workers who responded to the {city} {type}
    - "{city} {type} cases: employees on the scene"
    - When {city} had a {type}, which people were on duty?
    - List the crew members that have attended {type} incidents in {city}
  query: |
    MATCH (:City {name: $city})<-[:IN_CITY]-(c:Case)-[:OF_TYPE]->(:EventType {name: $type})
    MATCH (c)-[:TOOK]->(:Action)-[:BY]->(r:Role)
    RETURN DISTINCT r.name AS personnel ORDER BY personnel

- intent: case_personnel_measures_city_type
  templates:
    - Which staff dealt with {type} in {city}, and what did they do?
    - What measures did personnel take in past {type} cases in {city}?
    - How did the workers react during the {city} {type}?
    - "{city} {type} cases: employees and their actions"
    - When {city} had a {type}, what did each person on duty do?
    - Describe the steps that the crew took in {type} incidents in {city}
  query: |
    MATCH (:City {name: $city})<-[:IN_CITY]-(c:Case)-[:OF_TYPE]->(:EventType {name: $type})
    MATCH (c)-[:TOOK]->(a:Action)-[:BY]->(r:Role)
    RETURN DISTINCT r.name AS personnel, a.text AS measure ORDER BY personnel

- intent: case_list_city_type
  templates:
    - Has {city} ever had a {type}?
    - Show the {type} cases in {city}
    - When did {type} occur on the {city} metro?
    - "{city} {type} history"
    - What {type} incidents are on record for {city}?
    - Find past examples of {type} that happened in {city}
  query: |
    MATCH (:City {name: $city})<-[:IN_CITY]-(c:Case)-[:OF_TYPE]->(:EventType {name: $type})
    RETURN c.date AS date, c.name AS incident ORDER BY date

- intent: case_list_city_weather
  templates:
    - What incidents happened in {city} during {weather}?
    - Show the {city} cases that occurred in {weather}
    - Has the {city} metro ever had an accident in {weather}?
    - "{city} history of events in {weather}"
    - What went wrong in {city} when there was {weather}?
  query: |
    MATCH (:City {name: $city})<-[:IN_CITY]-(c:Case)-[:DURING]->(:Weather {name: $weather})
    RETURN c.date AS date, c.name AS incident ORDER BY date

- intent: case_list_city_line
  templates:
    - What has happened on {line} in {city}?
    - Show the incidents on {city} {line}
    - Has {line} of the {city} metro had any accidents?
    - "{city} {line} case history"
    - List the emergencies recorded for {line}, {city}
  query: |
    MATCH (:City {name: $city})-[:HAS_LINE]->(:Line {name: $line})<-[:ON_LINE]-(c:Case)
    RETURN c.date AS date, c.name AS incident ORDER BY date

- intent: case_count_city
  templates:
    - How many incidents has {city} had?
    - What is the total number of cases in {city}?
    - Count the emergencies recorded on the {city} metro
    - "{city} accident total"
    - How often have things gone wrong in {city}?
  query: |
    MATCH (c:Case)-[:IN_CITY]->(:City {name: $city})
    RETURN count(c) AS cases
  answer: "{city} has {cases} cases on record."

- intent: case_causes_type
  templates:
    - What causes {type}?
    - Why does a {type} happen?
    - What were the reasons for past {type} cases?
    - Common causes of {type}
    - What usually leads to a {type} on the metro?
    - What was behind the {type} incidents?
  query: |
    MATCH (c:Case)-[:OF_TYPE]->(:EventType {name: $type})
    RETURN c.cause AS cause, count(c) AS cases ORDER BY cases DESC, cause

- intent: case_impacts_type
  templates:
    - How does a {type} affect operations?
    - What impact has {type} had on service?
    - What are the consequences of a {type}?
    - Effects of {type} on trains
    - What does a {type} usually lead to?
    - What kind of disruption followed past {type} cases?
  query: |
    MATCH (:EventType {name: $type})<-[:OF_TYPE]-(c:Case)-[:CAUSED]->(i:Impact)
    RETURN i.name AS impact, count(c) AS cases ORDER BY cases DESC, impact

- intent: case_duration_type
  templates:
    - How long does it take to recover from a {type}?
    - How many minutes does a {type} usually last?
    - Typical duration of {type}
    - How soon was service restored after past {type} cases?
    - How much time is needed to fix a {type}?
  query: |
    MATCH (c:Case)-[:OF_TYPE]->(:EventType {name: $type})
    RETURN min(c.minutes) AS shortest, max(c.minutes) AS longest
  answer: Recovery from {type} has taken {shortest} to {longest} minutes.

- intent: case_types_weather
  templates:
    - What kinds of incident occur in {weather}?
    - Which types of event are common during {weather}?
    - What are the risks of {weather} for a metro?
    - Typical failures in {weather}
    - What tends to go wrong when there is {weather}?
    - What sort of accidents can {weather} bring?
  query: |
    MATCH (:Weather {name: $weather})<-[:DURING]-(c:Case)-[:OF_TYPE]->(t:EventType)
    RETURN t.name AS type, count(c) AS cases ORDER BY cases DESC, type

- intent: case_types_impact
  templates:
    - What kinds of incident lead to {impact}?
    - Which types of event have caused {impact}?
    - Why do metros end up with {impact}?
    - Common reasons for {impact}
    - What sort of failure results in {impact}?
    - What was behind past cases of {impact}?
  query: |
    MATCH (:Impact {name: $impact})<-[:CAUSED]-(c:Case)-[:OF_TYPE]->(t:EventType)
    RETURN t.name AS type, count(c) AS cases ORDER BY cases DESC, type

- intent: case_list_level
  templates:
    - Which incidents were rated {level}?
    - Show all {level} cases
    - Has there ever been a {level} event?
    - History of {level} emergencies
    - Give me examples of past accidents that reached {level}
  query: |
    MATCH (c:Case)-[:AT_LEVEL]->(:Level {name: $level})
    RETURN c.date AS date, c.name AS incident ORDER BY date

- intent: case_list_minutes
  templates:
    - Which incidents lasted more than {min:number} minutes?
    - Show the cases that took over {min:number} minutes to clear
    - When was service disrupted for longer than {min:number} minutes?
    - Events above {min:number} min
    - List accidents whose recovery time exceeded {min:number} minutes
  query: |
    MATCH (c:Case) WHERE c.minutes > $min
    RETURN c.date AS date, c.name AS incident, c.minutes AS minutes ORDER BY minutes DESC, date
