- intent: acquaintances
  templates:
    - who does {person} know
    - list the friends of {person}
    - whom has {person} met
  query: |
    MATCH (:Person {name: $person})-[:KNOWS]->(p) RETURN p.name AS name

- intent: birth
  templates:
    - when was {person} born
    - the year of birth of {person}
    - how old is {person}
  query: |
    MATCH (p:Person {name: $person}) RETURN p.born AS year
