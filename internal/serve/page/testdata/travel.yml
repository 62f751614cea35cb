version: "3.1"
nlu:
- intent: book
  examples: |
    - book a ticket from [Rome]{"entity": "city", "role": "from"} to [Oslo]{"entity": "city", "role": "to"}
    - book a ticket from [Oslo]{"entity": "city", "role": "from"} to [Paris]{"entity": "city", "role": "to"}
    - a ticket to [Rome]{"entity": "city", "role": "to"} from [Paris]{"entity": "city", "role": "from"}
    - book me a seat to [Oslo]{"entity": "city", "role": "to"}
    - I need a ticket from [Rome]{"entity": "city", "role": "from"}
    - book a trip from [Paris]{"entity": "city", "role": "from"} to [Rome]{"entity": "city", "role": "to"}
- intent: faq/baggage
  examples: |
    - how much baggage can I take
    - what is the baggage allowance
    - can I bring a suitcase
    - how many bags are allowed
- intent: faq/pets
  examples: |
    - can I take my dog
    - are pets allowed
    - may my cat travel with me
    - what are the rules for pets
responses:
  utter_faq/baggage:
  - text: You may take <b>two</b> bags.
  utter_faq/pets:
  - text: Small pets travel free.
