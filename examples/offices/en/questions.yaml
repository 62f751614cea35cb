- intent: teams_in_city
  templates: |
    Which teams are in {city}?
    Who works in the {city} office?
    List the departments in {city}
    What teams does {city} have?
    {city} teams
  query: |
    MATCH (t:Team)-[:WORKS_IN]->(:Office {name: $city})
    RETURN t.name AS team ORDER BY team
  answer: "Teams in {city}: {team}"

- intent: cities_of_team
  templates: |
    Where is {team} based?
    Which cities have a {team} team?
    In which offices does {team} work?
    Where can I find {team}?
    Locations of {team}
  query: |
    MATCH (:Team {name: $team})-[:WORKS_IN]->(o:Office)
    RETURN o.name AS city ORDER BY city
  answer: "{team} works in {city}."

- intent: floor
  templates: |
    Which floor is {team} on in {city}?
    What floor does {team} use in the {city} office?
    On what level of the {city} building is {team}?
    {city}: floor of {team}
    What floor is {team} on at {city}?
  query: |
    MATCH (:Team {name: $team})-[w:WORKS_IN]->(:Office {name: $city})
    RETURN w.floor AS floor
  answer: "{team} is on floor {floor} in {city}."

- intent: address
  templates: |
    What is the address of the {city} office?
    Which street is the {city} office on?
    How do I get to the office in {city}?
    Where do I send mail for {city}?
    {city} address
  query: |
    MATCH (o:Office {name: $city})
    RETURN o.address AS address

- intent: large_teams
  templates: |
    Which teams have more than {min:number} people?
    Teams larger than {min:number}
    Where are there over {min:number} staff in a team?
    Show teams with a headcount above {min:number}
  query: |
    MATCH (t:Team)-[w:WORKS_IN]->(o:Office) WHERE w.people > $min
    RETURN t.name AS team, o.name AS city, w.people AS people ORDER BY people DESC
