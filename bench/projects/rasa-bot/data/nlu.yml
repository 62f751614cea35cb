version: "3.1"
nlu:
  - intent: greet
    examples: |
      - hello
      - hi
      - hey there
      - good morning
      - good evening
      - hello again
  - intent: book_trip
    examples: |
      - book a trip to [Lisbon](city)
      - I need a ticket to [Ankara](city)
      - get me a seat to [Oslo](city) please
      - a ticket to [NYC](city) for tomorrow
      - I want to travel to [Paris](city)
      - book a seat to [New York](city)
  - intent: faq/baggage
    examples: |
      - how heavy can my bag be
      - what is the baggage limit
      - how much luggage may I bring
      - is there a weight limit for bags
      - how many kilos of baggage are allowed
  - intent: faq/pets
    examples: |
      - can I bring my dog
      - are pets allowed
      - may my cat come along
      - do you take animals
      - what does it cost to bring a pet
  - synonym: New York
    examples: |
      - NYC
