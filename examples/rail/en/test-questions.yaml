# Other ways to ask, for scoring alone. Keep them out of questions.yaml.

- intent: plan_duty_city_organisation
  templates:
    - I work for the {organisation} in {city}, what's our job in an emergency?
    - what is expected of the {organisation} according to {city}'s plan
    - Explain what part the {organisation} plays in {city}

- intent: plan_phone_city_organisation
  templates:
    - need to ring the {organisation} in {city}, got a number?
    - Contact details for {city}'s {organisation}, please
    - How can we get hold of the {organisation} in {city}?

- intent: plan_organisations_city
  templates:
    - who all is part of the plan in {city}
    - I'd like an overview of the bodies that {city}'s emergency plan involves
    - Which agencies belong to the emergency structure of {city}?

- intent: plan_name_city
  templates:
    - what's the official name of the plan {city} uses
    - How old is the current plan in {city}?
    - Which document governs metro emergencies in {city}?

- intent: plan_organisations_city_level
  templates:
    - if {city} goes to {level}, who gets involved
    - Which teams does {city} activate for {level}?
    - Name the agencies needed at a {level} incident in {city}

- intent: plan_measures_city_level
  templates:
    - "{city} has just declared {level}, what now?"
    - Walk me through how {city} responds at {level}
    - what's the protocol for {level} in {city}

- intent: plan_criteria_city_level
  templates:
    - what does {level} mean in {city}
    - Under what conditions would {city} declare {level}?
    - What qualifies an accident as {level} in {city}?

- intent: plan_deadline_city_level
  templates:
    - by when do I need to report {level} in {city}
    - How quickly does {city} expect notification of a {level} emergency?
    - Is there a deadline in {city} for calling in a {level}?

- intent: plan_measures_city_type
  templates:
    - we've got a {type} in {city}, what now
    - What's the official guidance on {type} for {city}?
    - Tell me the right way to respond to a {type} in {city}

- intent: plan_measures_city_weather
  templates:
    - expecting {weather} in {city} tomorrow, what do we need to do
    - What is {city}'s procedure for {weather}?
    - How is {city} supposed to cope with {weather}?

- intent: case_organisations_city_type
  templates:
    - which agencies showed up for the {type} in {city}
    - I need the names of the organisations that handled {city}'s {type}
    - What outside bodies helped with {type} in {city} before?

- intent: case_organisations_duties_city_type
  templates:
    - which agency did what for the {type} in {city}
    - I need the organisations that handled {city}'s {type} along with their tasks
    - What part did each department play in earlier {type} events in {city}?

- intent: case_personnel_city_type
  templates:
    - which staff members showed up for the {type} in {city}
    - I need the job titles of the people who handled {city}'s {type}
    - What kind of employees helped with {type} in {city} before?

- intent: case_personnel_measures_city_type
  templates:
    - which staff member did what for the {type} in {city}
    - I need the people who handled {city}'s {type} along with the actions they took
    - How did employees actually respond to earlier {type} events in {city}?

- intent: case_list_city_type
  templates:
    - any previous {type} in {city}?
    - Pull up the records of {type} for {city}
    - On what dates has {city} seen a {type}?

- intent: case_list_city_weather
  templates:
    - any past trouble in {city} with {weather}?
    - Pull up {city}'s incident records for days with {weather}
    - Which emergencies did {city} have in {weather}?

- intent: case_list_city_line
  templates:
    - any past trouble on {line} in {city}?
    - Pull up the safety record of {city}'s {line}
    - I ride {line} in {city}, what has gone wrong on it?

- intent: case_count_city
  templates:
    - how many accidents are on file for {city}
    - Give me a tally of {city}'s incidents
    - Number of metro emergencies in {city} so far?

- intent: case_causes_type
  templates:
    - how does a {type} come about
    - What is most often to blame for {type}?
    - Explain the root cause of {type}

- intent: case_impacts_type
  templates:
    - what does a {type} do to the service
    - How are passengers affected by {type}?
    - What tends to result from a {type}?

- intent: case_duration_type
  templates:
    - how long till trains are back to normal after a {type}
    - What's the recovery time for {type}?
    - How quickly does a {type} get resolved?

- intent: case_types_weather
  templates:
    - what problems are likely with {weather}
    - Which categories of emergency go with {weather}?
    - What hazards does {weather} create for trains?

- intent: case_types_impact
  templates:
    - what has to happen for there to be {impact}
    - Which emergencies are most often to blame for {impact}?
    - What typically triggers {impact}?

- intent: case_list_level
  templates:
    - any {level} incidents on file?
    - Pull up the records classed as {level}
    - Where and when have {level} accidents happened?

- intent: case_list_minutes
  templates:
    - anything that went on for more than {min:number} minutes?
    - Pull up disruptions longer than {min:number} minutes
    - Which emergencies were still not over after {min:number} minutes?
